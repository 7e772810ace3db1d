"""The simulator measures what it says, and control keeps its promises in it."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from scripts.simulation.homes import draw_homes
from scripts.simulation.rooms import DAY, SYSTEMS, Room
from scripts.simulation.scores import OPTIMUM, OURS, compare, pool, run_all, tally

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def homes():
    return list(draw_homes(100, 3))


def test_a_room_held_steady_uses_the_energy_that_it_loses():
    system = SYSTEMS[1]
    room = Room(system, 21.0)
    for _ in range(3 * DAY):
        room.step(21.0, 5.0, 0.0, 0.0)
    before = room.kwh
    for _ in range(DAY):
        room.step(21.0, 5.0, 0.0, 0.0)
    lost = system.building.watts_per_kelvin * (room.air - 5) * 24 / 1000

    assert room.air == pytest.approx(21, abs=0.5)
    assert (room.kwh - before) * system.efficiency == pytest.approx(lost, rel=0.01)


def test_control_keeps_its_limits_and_budgets_in_a_closed_loop(homes):
    for home in homes:
        setpoints, season = run_all(home)[OURS].setpoints, home.system.season
        writes = np.flatnonzero(np.diff(setpoints))
        low, high = (17, 23) if season.winter else (23, 28)

        assert low <= setpoints.min() < setpoints.max() <= high
        assert (writes[2:] - writes[:-2] >= 60).all()
        assert (writes[12:] - writes[:-12] >= DAY).all()


def test_nothing_beats_the_bound_and_hindsight_beats_the_other_constants(homes):
    days, hopeless = compare(homes)
    shares = {policy: pool(own)["in_band"] for policy, own in days.items()}

    assert max(shares.values()) <= 1 - hopeless
    assert shares["best_fixed"] >= max(shares["fixed_met"], shares["thermostat"])
    assert shares[OURS] > shares["thermostat"]


def test_the_optimum_keeps_the_rivals_rules_and_beats_every_policy(homes):
    home = homes[2]
    runs = run_all(home, optimum=True)
    comfortable = {name: sum(d.comfortable for d in tally(home, run)) for name, run in runs.items()}
    best, resting = runs[OPTIMUM].setpoints, runs["thermostat"].setpoints == 28

    assert comfortable.pop(OPTIMUM) > max(comfortable.values())
    assert 23 <= best.min() < best.max() <= 28
    assert resting.any()
    assert (best[resting] == 28).all()


def test_json_has_every_policy_and_follows_the_seed():
    def simulate(seed):
        command = [
            sys.executable,
            "-m",
            "scripts.simulation",
            "--json",
            "--weeks=1",
            f"--seed={seed}",
        ]
        return json.loads(subprocess.check_output(command, cwd=ROOT))

    results = simulate(7)

    assert set(results) == {OURS, "thermostat", "fixed_met", "papers", "best_fixed"}
    assert set(results[OURS]) == {"in_band", "in_band_active", "energy_kwh", "writes_per_day"}
    assert simulate(7) == results != simulate(8)
