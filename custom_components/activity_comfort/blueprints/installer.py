"""Putting the blueprints where the automation editor finds them, and removing them again."""

from contextlib import suppress
from pathlib import Path

from homeassistant.components import automation, blueprint
from homeassistant.components.automation.config import AUTOMATION_BLUEPRINT_SCHEMA
from homeassistant.components.automation.helpers import async_get_blueprints
from homeassistant.components.blueprint.errors import BlueprintInUse
from homeassistant.core import HomeAssistant
from homeassistant.util.yaml import load_yaml_dict

from ..const import DOMAIN, LOGGER

FOLDER = Path(__file__).parent

RETIRED = f"{DOMAIN}/fan_first.yaml"
"""Version 0.1 installed this one. It stays for as long as an automation uses it."""


async def async_install_blueprints(hass: HomeAssistant) -> None:
    """Install each blueprint that is missing or out of date."""
    library = async_get_blueprints(hass)
    try:
        installed = await library.async_get_blueprints()
        for path, ours in (await hass.async_add_executor_job(_load)).items():
            theirs = installed.get(path)
            if not isinstance(theirs, blueprint.Blueprint) or theirs.data != ours.data:
                await library.async_add_blueprint(ours, path, allow_override=True)
        if RETIRED in installed:
            with suppress(BlueprintInUse):
                await library.async_remove_blueprint(RETIRED)
    except OSError as error:
        LOGGER.warning("Cannot install the blueprints: %s", error)


async def async_remove_blueprints(hass: HomeAssistant) -> None:
    """Remove each blueprint that no automation uses. The user's own copies stay."""
    library = async_get_blueprints(hass)
    try:
        for path in (*await hass.async_add_executor_job(_load), RETIRED):
            with suppress(BlueprintInUse, FileNotFoundError):
                await library.async_remove_blueprint(path)
    except OSError as error:
        LOGGER.warning("Cannot remove the blueprints: %s", error)
    with suppress(OSError):
        await hass.async_add_executor_job((library.blueprint_folder / DOMAIN).rmdir)


def _load() -> dict[str, blueprint.Blueprint]:
    return {
        f"{DOMAIN}/{file.name}": blueprint.Blueprint(
            load_yaml_dict(file),
            expected_domain=automation.DOMAIN,
            schema=AUTOMATION_BLUEPRINT_SCHEMA,
        )
        for file in FOLDER.glob("*.yaml")
    }
