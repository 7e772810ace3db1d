"""Having dashboards load the cards."""

import asyncio
import re
import shutil
from http import HTTPStatus

import pytest
from homeassistant.components.frontend import DATA_EXTRA_MODULE_URL
from homeassistant.components.lovelace.const import LOVELACE_DATA
from homeassistant.setup import async_setup_component

from custom_components.activity_comfort.cards import (
    async_register_cards,
    async_remove_cards,
    resource,
)

OTHER = {"id": "other", "type": "module", "url": "/local/other.js"}
OLD = {"id": "old", "type": "module", "url": "/activity_comfort/0123456789ab/cards.js"}


@pytest.fixture
async def dashboards(home, hass_storage):
    hass_storage["lovelace_resources"] = {"version": 1, "data": {"items": [OTHER, OLD]}}
    assert await async_setup_component(home.hass, "frontend", {})


def urls(home):
    return [item["url"] for item in home.hass.data[LOVELACE_DATA].resources.async_items()]


@pytest.mark.usefixtures("dashboards")
async def test_the_resource_replaces_an_older_one_and_leaves_the_rest(home, hass_client_no_auth):
    await home.add_room(camera=False)
    other, ours = urls(home)
    assert other == OTHER["url"]
    assert ours != OLD["url"]
    assert not home.hass.data[DATA_EXTRA_MODULE_URL].urls
    client = await hass_client_no_auth()
    for url in (ours, ours.replace("cards.js", "shared/dom.js")):
        response = await client.get(url)
        assert (response.status, response.content_type) == (HTTPStatus.OK, "text/javascript")


@pytest.mark.usefixtures("dashboards")
async def test_the_resource_can_be_removed_and_comes_back_once(home):
    await home.add_room(camera=False)
    before = urls(home)
    await async_remove_cards(home.hass)
    assert urls(home) == [OTHER["url"]]
    await asyncio.gather(async_register_cards(home.hass), async_register_cards(home.hass))
    assert urls(home) == before


@pytest.mark.usefixtures("dashboards")
async def test_the_resource_is_removed_even_if_no_room_was_set_up(home):
    await async_remove_cards(home.hass)
    assert urls(home) == [OTHER["url"]]


async def test_with_resources_in_yaml_the_frontend_loads_the_cards(home):
    config = {"lovelace": {"resource_mode": "yaml", "resources": []}}
    assert await async_setup_component(home.hass, "frontend", config)
    await home.add_room(camera=False)
    modules = home.hass.data[DATA_EXTRA_MODULE_URL]
    (url,) = modules.urls
    assert re.fullmatch(r"/activity_comfort/[0-9a-f]{12}/cards\.js", url)
    await async_remove_cards(home.hass)
    assert not modules.urls


async def test_without_a_frontend_there_is_nothing_to_register(home):
    await home.add_room(camera=False)
    await async_remove_cards(home.hass)
    assert DATA_EXTRA_MODULE_URL not in home.hass.data


def test_a_change_to_any_module_changes_the_address(tmp_path):
    folder = shutil.copytree(resource.FOLDER, tmp_path / "frontend")
    digests = [resource._digest(folder)]
    assert digests == [resource._digest(resource.FOLDER)]
    for module in folder.rglob("*.js"):
        module.write_bytes(module.read_bytes() + b"\n")
        digests.append(resource._digest(folder))
    assert len(set(digests)) == len(digests) > 1


def test_every_language_fills_the_same_placeholders():
    def placeholders(table):
        entries = re.findall(r'(\w+):\s+"(.*)",', table.read_text(encoding="utf-8"))
        return {key: set(re.findall(r"\{(\w+)\}", text)) for key, text in entries}

    english = placeholders(resource.FOLDER / "strings" / "en.js")
    assert english["people"] == {"count"}
    for table in (resource.FOLDER / "strings").iterdir():
        assert placeholders(table).items() <= english.items()
