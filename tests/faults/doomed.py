"""A Home Assistant that is killed at one moment of a visit. `test_crash.py` runs this file."""

import gc
import json
import os
import signal
import sys
from pathlib import Path

import pytest
from atomicwrites import AtomicWriter
from freezegun import freeze_time

MOMENTS = [
    ("control on", "sent"),
    ("feedback", "office"),
    ("second lesson", "examples"),
    ("control off", "thermostats"),
    ("control off", "sending"),
]
"""What the user is doing, and the file that is half saved or how far the command has got."""

FOLDER_VARIABLE = "DOOMED_FOLDER"


class Lives:
    """A pytest plugin that forks for each life, so that the imports are paid for once."""

    def pytest_runtestloop(self, session):
        # Stopping the clock first reads every module, and a collection every object.
        with freeze_time():
            gc.freeze()
        for item in session.items:
            if not (child := os.fork()):
                item.config.hook.pytest_runtest_protocol(item=item, nextitem=None)
                os._exit(1)
            status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
            assert status == -signal.SIGKILL, f"{item.name} never came to its moment"
        return True


@pytest.fixture
def hass_config_dir(moment):
    folder = Path(os.environ[FOLDER_VARIABLE], *moment)
    folder.mkdir(parents=True)
    return str(folder)


@pytest.mark.parametrize("moment", MOMENTS)
async def test_live(home, vision, monkeypatch, moment):
    # Only pytest puts the repository on the path.
    from tests.integration.test_teaching import act, sights  # noqa: PLC0415

    done, doing = [], None
    set_temperature, commit = home.thermostat.async_set_temperature, AtomicWriter.commit

    def reach(point):
        if (doing, point) == moment:
            left = {"done": done, "setpoint": home.thermostat.native_target_temperature}
            Path(home.hass.config.path("left.json")).write_text(json.dumps(left))
            os.kill(os.getpid(), signal.SIGKILL)

    def save(writer, file):
        reach(writer._path.rpartition(".")[2])
        commit(writer, file)

    async def send(**setpoint):
        reach("sending")
        await set_temperature(**setpoint)
        reach("sent")

    monkeypatch.setattr(AtomicWriter, "commit", save)
    monkeypatch.setattr(home.thermostat, "async_set_temperature", send)
    home.hass.loop.set_debug(False)
    sights(vision, b"a")
    await home.add_room(entry_id="office")
    await home.wait()
    for doing, step in {
        "control on": lambda: home.call("turn_on", "switch.office_comfort_control"),
        "feedback": lambda: home.call("press", "button.office_too_warm"),
        "first lesson": lambda: act(home, "teach", activity="typing"),
        "second lesson": lambda: act(home, "teach", activity="writing"),
        "camera off": lambda: home.switch_analysis("turn_off"),
        "control off": lambda: home.call("turn_off", "switch.office_comfort_control"),
    }.items():
        await step()
        done.append(doing)


if __name__ == "__main__":
    sys.exit(pytest.main([__file__, "--assert=plain", "-p", "no:cacheprovider"], [Lives()]))
