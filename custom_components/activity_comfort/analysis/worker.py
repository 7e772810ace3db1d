"""What a room needs of a worker, whether that is the hub's own or a paired one."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from homeassistant.core import callback

from ..core.observation import Observation, View
from ..core.worker.wire import Clip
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
        self._pace = Pace()

    @property
    def pace(self) -> Pace:
        """Shares out its time among the rooms."""
        return self._pace

    @property
    def started(self) -> bool:
        """Whether it can be given pictures."""
        return True

    @callback
    def async_join(self, room: str) -> None:
        """Take on a room."""
        self.pace.join(room)

    @abstractmethod
    async def async_leave(self, room: str) -> None:
        """Drop a room, and all that is known of it."""

    @abstractmethod
    async def async_observe(
        self, room: str, picture: bytes | Clip | None, time: float, view: View
    ) -> Observation:
        """Give the people in a room's next picture, or raise WorkerError."""
