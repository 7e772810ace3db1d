"""Home Assistant is killed while it saves or sends, and starts again from what is on the disk."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.faults import doomed


@pytest.fixture(scope="module")
def remains(tmp_path_factory):
    folder = tmp_path_factory.mktemp("remains")
    subprocess.run(
        [sys.executable, "-P", doomed.__file__],
        cwd=Path(__file__).parents[2],
        env=os.environ | {doomed.FOLDER_VARIABLE: str(folder), "PYTEST_ADDOPTS": ""},
        check=True,
    )
    return folder


@pytest.mark.parametrize("moment", doomed.MOMENTS, ids=", ".join)
async def test_what_was_done_stays_done_and_the_users_setpoint_returns(
    remains, home, storage, moment
):
    folder = remains.joinpath(*moment)
    left = json.loads((folder / "left.json").read_text())
    shutil.copytree(folder / ".storage", storage, dirs_exist_ok=True)
    home.freezer.tick(120)
    home.thermostat.set(native_target_temperature=left["setpoint"])
    room = (await home.add_room(entry_id="office", interval=300)).runtime_data

    assert home.issues == {}
    assert home.feedback == (-0.5 if "feedback" in left["done"] else 0)
    assert len(room.teaching.examples) == sum("lesson" in step for step in left["done"])
    assert (home.state("switch.office_camera_analysis") == "off") == ("camera off" in left["done"])
    await home.call("turn_off", "switch.office_comfort_control")
    await home.wait(minutes=15)
    assert home.thermostat.native_target_temperature == 19
    assert all(17 <= value <= 23 for value in home.thermostat.writes)
