"""Installing the inference engine, which only rooms with a camera need."""

import sysconfig

from homeassistant.core import HomeAssistant
from homeassistant.requirements import async_clear_install_history, async_process_requirements

from ..const import DOMAIN

# These are not in the manifest, where one that failed to install would stop every room.
COMMON_REQUIREMENTS = ("numpy>=1.26", "safetensors>=0.4")
ENGINE_REQUIREMENTS = {"onnxruntime": "onnxruntime>=1.20", "ncnn": "ncnn>=1.0.20261020"}
VIDEO_REQUIREMENT = "av>=17"
"""For a camera with a stream. Home Assistant uses it too, so it is usually there."""


async def async_install_engine(hass: HomeAssistant) -> str:
    """Install this system's engine and give its name, or raise RequirementsNotFound."""
    # onnxruntime is faster, but has no wheel for the musl of Home Assistant OS and Container.
    abi = await hass.async_add_executor_job(sysconfig.get_config_var, "SOABI")
    engine = "ncnn" if "musl" in abi else "onnxruntime"
    async_clear_install_history(hass)
    await async_process_requirements(
        hass, DOMAIN, [*COMMON_REQUIREMENTS, ENGINE_REQUIREMENTS[engine]], is_built_in=False
    )
    return engine
