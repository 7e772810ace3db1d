"""What the integration installs has wheels for Home Assistant OS. This asks the package index."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from homeassistant.requirements import pip_kwargs

from custom_components.activity_comfort.analysis.engine import (
    COMMON_REQUIREMENTS,
    ENGINE_REQUIREMENTS,
    VIDEO_REQUIREMENT,
)

MANIFEST = Path(__file__).parents[2] / "custom_components/activity_comfort/manifest.json"


@pytest.mark.parametrize("machine", ["x86_64", "aarch64"])
def test_requirements_and_their_dependencies_have_musl_wheels(machine, tmp_path):
    result = subprocess.run(
        [
            *(sys.executable, "-m", "uv", "pip", "install", "--dry-run", "--target", tmp_path),
            *("--python-platform", f"{machine}-unknown-linux-musl", "--only-binary", ":all:"),
            *("--constraint", pip_kwargs()["constraints"]),
            *COMMON_REQUIREMENTS,
            ENGINE_REQUIREMENTS["ncnn"],
            VIDEO_REQUIREMENT,
            *json.loads(MANIFEST.read_text())["requirements"],
        ],
        capture_output=True,
        text=True,
        check=False,
    )

    assert result.returncode == 0, result.stderr
    assert "+ ncnn==" in result.stderr
