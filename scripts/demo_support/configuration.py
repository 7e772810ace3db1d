"""The configuration folder of the demo's Home Assistant."""

import json
import shutil
from pathlib import Path
from string import Template
from typing import Any

from homeassistant import config_entries
from homeassistant.components import onboarding
from homeassistant.components.http import config as http
from homeassistant.components.network import const as network

from . import lounge
from .integration import DOMAIN as DEMO_DOMAIN

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
DOMAIN = "activity_comfort"


def write_configuration(
    folder: Path, port: int, footage: Path | None, backbone: Path, *, fahrenheit: bool
) -> None:
    """Fill an empty folder."""
    (folder / "configuration.yaml").write_text(_home(fahrenheit=fahrenheit), encoding="utf-8")
    camera = {"platform": DEMO_DOMAIN, "footage": footage and str(footage)}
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


def _home(*, fahrenheit: bool) -> str:
    return Template((HERE / "home.yaml").read_text(encoding="utf-8")).substitute(
        unit_system="us_customary" if fahrenheit else "metric",
        step=1 if fahrenheit else 0.5,
        studio_setpoint=as_shown(16, fahrenheit=fahrenheit),
        lounge_setpoint=as_shown(lounge.RESTING, fahrenheit=fahrenheit),
        outdoors=lounge.OUTDOORS,
        resting=lounge.RESTING,
        heating_rate=lounge.HEATING_RATE,
        loss_hours=lounge.LOSS_HOURS,
    )


def as_shown(celsius: float, *, fahrenheit: bool) -> float:
    """Return a temperature as somebody would enter it."""
    return round(32 + 1.8 * celsius) if fahrenheit else celsius


def _install_integrations(folder: Path) -> None:
    demo = folder / DEMO_DOMAIN
    demo.mkdir(parents=True)
    # A regular package takes precedence over the repository's folder of the same name.
    (folder / "__init__.py").touch()
    (folder / DOMAIN).symlink_to(ROOT / "custom_components" / DOMAIN)
    shutil.copy(HERE / "integration.py", demo / "__init__.py")
    for name in ("camera.py", "lounge.py"):
        shutil.copy(HERE / name, demo)
    _write(demo / "services.yaml", {"make_up_a_past": None})
    # Written here, because hassfest would check a manifest that lay in the repository.
    _write(demo / "manifest.json", {"domain": DEMO_DOMAIN, "name": "Demo", "version": "1.0.0"})


def _store(folder: Path, key: str, version: int, data: dict[str, Any]) -> None:
    (folder / ".storage").mkdir(exist_ok=True)
    _write(folder / ".storage" / key, {"key": key, "version": version, "data": data})


def _write(path: Path, value: Any) -> None:
    path.write_text(json.dumps(value, ensure_ascii=False), encoding="utf-8")
