"""A file in Home Assistant's storage that is never lost, or written over, without a word."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import probatio
from homeassistant.core import HomeAssistant, callback
from homeassistant.exceptions import HomeAssistantError, UnsupportedStorageVersionError
from homeassistant.helpers.storage import STORAGE_DIR, Store
from homeassistant.util import dt as dt_util
from homeassistant.util.file import WriteError
from homeassistant.util.hass_dict import HassKey

from ..const import DOMAIN, LOGGER
from ..repairs import Issue, async_raise, async_withdraw

FILES: HassKey[dict[str, "SavedFile"]] = HassKey(f"{DOMAIN}_files")
"""By key. Each outlives its room's reloads, and with it what has yet to be written."""

VERSION = 1

RETRY_SECONDS = 10 * 60.0
"""Between attempts to write to a full disk, each of which Home Assistant logs."""

SET_ASIDE = ".corrupt."
"""Between a damaged file's name and the time, as Home Assistant names one that is not JSON."""

FAULTS_SHOWN = 5

Checks = Mapping[str, Callable[[Any], Any]]
"""For each field, what gives its value or raises."""


def sift(saved: object, checks: Checks, faults: list[str], where: str = "") -> dict[str, Any]:
    """Give the fields that pass their checks, and note the rest. A note quotes no value."""
    if not isinstance(saved, dict):
        faults.append(f"{where or 'the content'} has the wrong shape")
        return {}
    sound, prefix = {}, where and f"{where}: "
    faults += (f"{prefix}{key:.40} is unknown" for key in saved if key not in checks)
    for key, check in checks.items():
        try:
            sound[key] = check(saved[key])
        except (KeyError, TypeError, ValueError, probatio.Invalid):
            faults.append(f"{prefix}{key} is {'wrong' if key in saved else 'missing'}")
    return sound


class SavedFile(Store[dict[str, Any]]):
    """Written whole or not at all. Its owner checks the content, and says what is wrong."""

    def __init__(self, hass: HomeAssistant, key: str) -> None:
        super().__init__(hass, VERSION, key, private=True, atomic_writes=True)
        self._shown = f"{STORAGE_DIR}/{key}"

    async def async_read(self, faults: list[str], *, expected: bool = False) -> object:
        """Give what was saved, or None. Unless there simply is no file yet, note why."""
        existed = await self.hass.async_add_executor_job(Path(self.path).exists)
        try:
            saved = await self.async_load()
        except UnsupportedStorageVersionError:
            faults.append("a newer release of Activity Comfort wrote it")
        except HomeAssistantError as error:
            faults.append(f"it cannot be read: {error.__cause__ or error}")
        except (AttributeError, KeyError, NotImplementedError, TypeError):
            faults.append("its version or its data is missing or wrong")
        else:
            if saved is None and (existed or expected):
                faults.append("it is empty or not JSON" if existed else "it is missing")
            return saved
        return None

    async def async_recover(
        self, issue: Issue, name: str, faults: list[str], salvaged: dict[str, Any]
    ) -> None:
        """Set the damaged file aside, save what could be read of it, and tell the user."""
        more = ["and more"] * (len(faults) > FAULTS_SHOWN)
        detail = f"{self._shown}: {'; '.join(faults[:FAULTS_SHOWN] + more)}"
        LOGGER.error("Cannot use all of %s", detail)
        async_raise(self.hass, issue, self.key, name, detail)
        # Moved, because a copy would need a readable file and room on the disk.
        aside = f"{self.path}{SET_ASIDE}{dt_util.utcnow().isoformat()}"
        try:
            await self.hass.async_add_executor_job(Path(self.path).rename, aside)
        except FileNotFoundError:
            pass
        except OSError as error:
            self.make_read_only()
            self._async_report_unsaved(error)
        await self.async_save(salvaged)

    async def async_remove(self) -> None:
        """Delete the file for good, with its damaged forerunners and its issues."""
        self.make_read_only()
        self.hass.data[FILES].pop(self.key, None)
        await super().async_remove()
        await self.hass.async_add_executor_job(self._remove_set_aside)
        for issue in Issue:
            async_withdraw(self.hass, issue, self.key)

    async def _async_write_data(self, data: dict[str, Any]) -> None:
        # Store itself only logs a failure, and drops the data.
        try:
            await super()._async_write_data(data)
        except WriteError as error:
            self._async_report_unsaved(error)
            if self._data is None:
                self.async_delay_save(lambda: data["data"], RETRY_SECONDS)
            raise
        async_withdraw(self.hass, Issue.NOT_SAVED, self.key)

    @callback
    def _async_report_unsaved(self, error: Exception) -> None:
        async_raise(self.hass, Issue.NOT_SAVED, self.key, self._shown, str(error))

    def _remove_set_aside(self) -> None:
        for path in Path(self.path).parent.glob(f"{self.key}{SET_ASIDE}*"):
            path.unlink(missing_ok=True)


@callback
def async_get_file(hass: HomeAssistant, name: str) -> SavedFile:
    """Give the integration's file of this name, whether or not it exists."""
    files, key = hass.data.setdefault(FILES, {}), f"{DOMAIN}.{name}"
    if key not in files:
        files[key] = SavedFile(hass, key)
    return files[key]
