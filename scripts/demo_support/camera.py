"""The demo's camera platform, which Home Assistant loads from a copy of this file."""

import threading
import time
from pathlib import Path

from homeassistant.components.camera import Camera
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddEntitiesCallback
from homeassistant.helpers.typing import ConfigType, DiscoveryInfoType

from scripts.demo_support.film import FigureFilm, FootageFilm


def setup_platform(
    hass: HomeAssistant,
    config: ConfigType,
    add_entities: AddEntitiesCallback,
    discovery_info: DiscoveryInfoType | None = None,
) -> None:
    """Add the camera."""
    footage = config.get("footage")
    add_entities([FilmCamera(FootageFilm(Path(footage)) if footage else FigureFilm())])


class FilmCamera(Camera):
    """Plays a film in real time, from the moment when it is first looked through."""

    _attr_name = "Studio"

    def __init__(self, film: FigureFilm | FootageFilm) -> None:
        super().__init__()
        self._film = film
        self._start: float | None = None
        self._turn = threading.Lock()

    def camera_image(self, width: int | None = None, height: int | None = None) -> bytes:
        """Return the present frame."""
        with self._turn:
            self._start = self._start or time.monotonic()
            return self._film.frame(time.monotonic() - self._start)
