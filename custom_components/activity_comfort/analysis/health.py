"""A camera's status, and telling the user of its faults once."""

import time
from enum import StrEnum

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant, callback

from ..const import LOGGER
from ..repairs import Issue, async_report

ISSUE_AFTER = 10 * 60.0
"""Seconds of trouble after which it is no longer a camera rebooting or the worker restarting."""

RECOVERED_AFTER = 10 * 60.0
"""Seconds without a fault before the next is logged, so that a flaky camera takes one line."""


class CameraStatus(StrEnum):
    """What became of the latest picture: vision's own statuses, then the hub's."""

    OK = "ok"
    TOO_DARK = "too_dark"
    FROZEN = "frozen"
    UNREADABLE = "unreadable"
    TOO_LARGE = "too_large"
    TOO_SLOW = "too_slow"
    NO_PICTURE = "no_picture"
    NO_WORKER = "no_worker"
    STARTING = "starting"
    DOWNLOADING = "downloading"
    OFF = "off"


FAULTS = {
    CameraStatus.FROZEN: Issue.NO_PICTURE,
    CameraStatus.UNREADABLE: Issue.NO_PICTURE,
    CameraStatus.TOO_LARGE: Issue.NO_PICTURE,
    CameraStatus.TOO_SLOW: Issue.NO_PICTURE,
    CameraStatus.NO_PICTURE: Issue.NO_PICTURE,
    CameraStatus.NO_WORKER: Issue.NO_WORKER,
}
SEEING = (CameraStatus.OK, CameraStatus.TOO_DARK)
ISSUES = (Issue.NO_ENGINE, Issue.NO_BACKBONE, Issue.NO_WORKER, Issue.WORKER_AWAY, Issue.NO_PICTURE)


class CameraHealth:
    """Turns what became of each picture into a status, a log line and a repair issue."""

    def __init__(self, hass: HomeAssistant, entry: ConfigEntry, *, remote: bool) -> None:
        self._hass = hass
        self._entry = entry
        self._remote = remote
        self._faulty_since: float | None = None
        self._last_fault: float | None = None
        self._reported: Issue | None = None
        self.status = CameraStatus.OFF

    @callback
    def async_set(self, status: CameraStatus, detail: str, *, final: bool = False) -> None:
        """Take in the latest picture's status. A final fault is one that waiting will not cure."""
        now, title = time.monotonic(), self._entry.title
        if status not in FAULTS:
            self.status, self._faulty_since = status, None
            if self._last_fault is not None and now - self._last_fault >= RECOVERED_AFTER:
                LOGGER.info("%s is being analysed without faults again", title)
                self._last_fault = None
            self.async_report(None)
            return
        # A camera that fails every other time gets one line, which must not hide a lost worker.
        worker_lost = status is CameraStatus.NO_WORKER and self._faulty_since is None
        if self._last_fault is None or worker_lost:
            LOGGER.warning("%s cannot be analysed for now. %s", title, detail)
        self._last_fault = now
        if self._faulty_since is None:
            self._faulty_since = now
            lost = status in (CameraStatus.NO_PICTURE, CameraStatus.TOO_SLOW)
            if lost and self.status in SEEING:
                # One lost picture changes nothing that the user would see.
                return
        self.status = status
        issue = FAULTS[status] if final or now - self._faulty_since >= ISSUE_AFTER else None
        away = issue is Issue.NO_WORKER and self._remote
        self.async_report(Issue.WORKER_AWAY if away else issue, detail)

    @callback
    def async_switch_off(self) -> None:
        """Forget the faults so far."""
        self.status, self._faulty_since, self._last_fault = CameraStatus.OFF, None, None
        self.async_report(None)

    @callback
    def async_report(self, current: Issue | None, detail: str = "") -> None:
        """Raise one of the camera's repair issues, and withdraw the others."""
        if current is None and self._reported is None:
            return
        self._reported = current
        for issue in ISSUES:
            async_report(self._hass, self._entry, issue, detail if issue is current else None)
