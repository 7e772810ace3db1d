"""What a room needs of a worker, whether that is the hub's own or a paired one."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from homeassistant.core import callback

from ..core.observation import Observation, View
from ..repairs import Issue
from .pace import Pace


@dataclass(frozen=True, slots=True)
class Failure:
    """Why the worker could not be started."""

    issue: Issue
    detail: str


class Worker(ABC):
    """Analyses the pictures of the rooms that have joined it. The defaults need no starting."""

    engine: str | None = None
    failure: Failure | None = None
    downloaded: int | None = None
    """Per cent of the backbone, during its download."""

    def __init__(self) -> None:
        self.pace = Pace()

    @property
    def started(self) -> bool:
        """Whether it can be given pictures."""
        return True

    @callback
    def async_join(self, room: str) -> float:
        """Take on a room, and give the share of an interval by which it is to lag the first."""
        return self.pace.join(room)

    @abstractmethod
    async def async_leave(self, room: str) -> None:
        """Drop a room, and all that is known of it."""

    @abstractmethod
    async def async_observe(
        self, room: str, picture: bytes | None, time: float, view: View
    ) -> Observation:
        """Give the people in a room's next picture, or raise WorkerError."""
