"""A file in Home Assistant's storage that is never lost, or written over, without a word."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from homeassistant.core import CALLBACK_TYPE, HassJob, HomeAssistant, callback
from homeassistant.exceptions import HomeAssistantError, UnsupportedStorageVersionError
from homeassistant.helpers.event import async_call_later
from homeassistant.helpers.json import json_bytes
from homeassistant.helpers.storage import STORAGE_DIR, Store
from homeassistant.util import dt as dt_util
from homeassistant.util.file import WriteError, write_utf8_file_atomic
from homeassistant.util.hass_dict import HassKey

from ..const import DOMAIN, LOGGER
from ..repairs import Issue, async_raise, async_withdraw

FILES: HassKey[dict[str, "SavedFile"]] = HassKey(f"{DOMAIN}_files")
"""By key. Each outlives its room's reloads, and with it what has yet to be written."""

RETRY_SECONDS = 10 * 60.0
"""Between attempts to write to a full disk, each of which Home Assistant logs."""

SET_ASIDE = ".corrupt."
"""Between a damaged file's name and the time, as Home Assistant names one that is not JSON."""

FAULTS_SHOWN = 5

MALFORMED = (AttributeError, KeyError, NotImplementedError, TypeError)
"""What a store raises for JSON that is not a store's."""

Upgrade = Callable[[Any], Any]
"""Turns what version 1 stored into version 2."""


class _OutdatedError(Exception):
    """Carries what version 1 stored."""


class _Store(Store[dict[str, Any]]):
    """Has the migration hook that Home Assistant asks a store's owner to provide."""

    async def _async_migrate_func(self, major: int, minor: int, old: Any) -> Any:
        if major == 1 < self.version:
            # Whatever is returned is written over the file at once, even if that is damaged.
            raise _OutdatedError(old)
        raise NotImplementedError


class SavedFile:
    """Written whole or not at all. Its owner checks the content, and says what is wrong."""

    def __init__(self, hass: HomeAssistant, key: str, upgrade: Upgrade | None) -> None:
        version = 1 if upgrade is None else 2
        self._store = _Store(hass, version, key, private=True, atomic_writes=True)
        self._upgrade = upgrade
        self.hass, self.key, self.path = hass, key, self._store.path
        self._shown = f"{STORAGE_DIR}/{key}"
        self._latest: Callable[[], dict[str, Any]] = dict
        self._cancel_retry: CALLBACK_TYPE | None = None
        self._writable = True

    async def async_read(self, faults: list[str], *, expected: bool = False) -> object:
        """Give what was saved, or None. Unless there simply is no file yet, note why."""
        existed = await self.hass.async_add_executor_job(Path(self.path).exists)
        try:
            saved = await self._store.async_load()
        except _OutdatedError as outdated:
            assert self._upgrade
            return self._upgrade(outdated.args[0])
        except UnsupportedStorageVersionError:
            faults.append("a newer release of Activity Comfort wrote it")
        except HomeAssistantError as error:
            faults.append(f"it cannot be read: {error.__cause__ or error}")
        except MALFORMED:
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
            self._async_stop_writing()
            self._async_report_unsaved(error)
        await self.async_save(salvaged)

    async def async_save(self, data: dict[str, Any]) -> None:
        """Write at once. If that fails, tell the user, keep the data and try again later."""
        self._latest = content = lambda: data
        await self._store.async_save(data)
        # A store only logs a failure, so the file is read back.
        try:
            written = json_bytes(await self._store.async_load()) == json_bytes(data)
        except (HomeAssistantError, _OutdatedError, *MALFORMED):
            written = False
        if self._latest is not content or not self._writable:
            return
        if written:
            async_withdraw(self.hass, Issue.NOT_SAVED, self.key)
            return
        self._store.async_delay_save(content, RETRY_SECONDS)
        if self._cancel_retry is None:
            retry = HassJob(self._async_retry, cancel_on_shutdown=True)
            self._cancel_retry = async_call_later(self.hass, RETRY_SECONDS, retry)
        if error := await self.hass.async_add_executor_job(self._try_writing):
            self._async_report_unsaved(error)

    @callback
    def async_delay_save(self, content: Callable[[], dict[str, Any]]) -> None:
        """Write without being waited for."""
        self._latest = content
        self._store.async_delay_save(content, RETRY_SECONDS if self._cancel_retry else 0)

    async def async_remove(self) -> None:
        """Delete the file for good, with its damaged forerunners and its issues."""
        self._async_stop_writing()
        self.hass.data[FILES].pop(self.key, None)
        await self._store.async_remove()
        await self.hass.async_add_executor_job(self._remove_set_aside)
        for issue in Issue:
            async_withdraw(self.hass, issue, self.key)

    async def _async_retry(self, _now: object) -> None:
        self._cancel_retry = None
        await self.async_save(self._latest())

    def _try_writing(self) -> WriteError | None:
        """Give the reason why nothing can be written beside the file."""
        trial = Path(f"{self.path}.trial")
        try:
            write_utf8_file_atomic(str(trial), "trial", private=True)
        except WriteError as error:
            return error
        trial.unlink()
        return None

    @callback
    def _async_stop_writing(self) -> None:
        self._writable = False
        self._store.make_read_only()
        if self._cancel_retry:
            self._cancel_retry()

    @callback
    def _async_report_unsaved(self, error: Exception) -> None:
        async_raise(self.hass, Issue.NOT_SAVED, self.key, self._shown, str(error))

    def _remove_set_aside(self) -> None:
        for path in Path(self.path).parent.glob(f"{self.key}{SET_ASIDE}*"):
            path.unlink(missing_ok=True)


@callback
def async_get_file(hass: HomeAssistant, name: str, upgrade: Upgrade | None = None) -> SavedFile:
    """Give the integration's file of this name, whether or not it exists."""
    files, key = hass.data.setdefault(FILES, {}), f"{DOMAIN}.{name}"
    if key not in files:
        files[key] = SavedFile(hass, key, upgrade)
    return files[key]
