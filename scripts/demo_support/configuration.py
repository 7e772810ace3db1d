"""The configuration folder of the demo's Home Assistant."""

import json
import shutil
from pathlib import Path
from typing import Any

from homeassistant import config_entries
from homeassistant.components import onboarding
from homeassistant.components.http import config as http
from homeassistant.components.network import const as network

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
DOMAIN = "activity_comfort"
CAMERA_DOMAIN = "demo_camera"


def write_configuration(folder: Path, port: int, footage: Path | None, backbone: Path) -> None:
    """Fill an empty folder."""
    shutil.copy(HERE / "studio.yaml", folder / "configuration.yaml")
    camera = {"platform": CAMERA_DOMAIN, "footage": footage and str(footage)}
    _write(folder / "camera.yaml", [camera])
    _write(folder / "automations.yaml", [])
    _install_integrations(folder / "custom_components")
    cache = folder / ".cache" / DOMAIN
    cache.mkdir(parents=True)
    (cache / backbone.name).symlink_to(backbone)

    # In YAML this would be on trial, and revert to listening on every address after five minutes.
    loopback = http.HTTP_STORAGE_SCHEMA({"server_host": "127.0.0.1", "server_port": port})
    stable = loopback | {"created_at": "2026-01-01T00:00:00+00:00", "error": None}
    settings = {"stable": stable | {"error_message": None}, "pending": None}
    _store(folder, http.STORAGE_KEY, http.STORAGE_VERSION, settings | {"yaml_migration_done": True})
    # Home Assistant's HTTP client resolves .local names, and would join mDNS on the real network.
    adapters = {network.ATTR_CONFIGURED_ADAPTERS: ["lo", "lo0"]}
    _store(folder, network.STORAGE_KEY, network.STORAGE_VERSION, adapters)
    # Going through these steps would add weather and radio integrations that use the internet.
    done = [step for step in onboarding.const.STEPS if step != onboarding.const.STEP_USER]
    _store(folder, onboarding.STORAGE_KEY, onboarding.STORAGE_VERSION, {"done": done})
    # Without a disabled entry, the Marketplace sets itself up and downloads its catalogue.
    marketplace = {
        "entry_id": "marketplace",
        "domain": "marketplace",
        "title": "Marketplace",
        "source": "system",
        "version": 1,
        "data": {},
        "disabled_by": "user",
    }
    _store(folder, config_entries.STORAGE_KEY, 1, {"entries": [marketplace]})


def _install_integrations(folder: Path) -> None:
    camera = folder / CAMERA_DOMAIN
    camera.mkdir(parents=True)
    # A regular package takes precedence over the repository's folder of the same name.
    (folder / "__init__.py").touch()
    (folder / DOMAIN).symlink_to(ROOT / "custom_components" / DOMAIN)
    (camera / "__init__.py").touch()
    shutil.copy(HERE / "camera.py", camera)
    # Written here, because hassfest would check a manifest that lay in the repository.
    _write(camera / "manifest.json", {"domain": CAMERA_DOMAIN, "name": "Demo", "version": "1.0.0"})


def _store(folder: Path, key: str, version: int, data: dict[str, Any]) -> None:
    (folder / ".storage").mkdir(exist_ok=True)
    _write(folder / ".storage" / key, {"key": key, "version": version, "data": data})


def _write(path: Path, value: Any) -> None:
    path.write_text(json.dumps(value, ensure_ascii=False), encoding="utf-8")
