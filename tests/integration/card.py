"""A card's end of the websocket."""

from custom_components.activity_comfort.const import DOMAIN


class Card:
    """One websocket, with all that it has been told."""

    def __init__(self, home, client):
        self.home = home
        self.client = client
        self.device_id = home.device_id
        self.news = {}
        self.events = []

    async def send(self, **message):
        await self.client.send_json_auto_id(message)
        while (answer := await self.client.receive_json())["type"] == "event":
            self.events.append(answer["event"])
            self.news |= answer["event"]
        return answer

    async def ask(self, name, **fields):
        return await self.send(type=f"{DOMAIN}/{name}", **{"device_id": self.device_id} | fields)

    async def follow(self, *topics):
        answer = await self.ask("subscribe", topics=list(topics))
        assert answer["success"]
        self.subscription = answer["id"]
        return await self.latest()

    async def after(self, minutes):
        """Let time pass in steps, since a silent websocket is closed."""
        for _ in range(2 * minutes):
            await self.home.wait(30)
            await self.latest()
        return self.news

    async def latest(self):
        await self.home.settle()
        await self.send(type="ping")
        return self.news
