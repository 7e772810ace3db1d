"""The simulator, and through it the whole path from a presence sensor to a thermostat."""

import json
import sys

import numpy as np
import pytest

from scripts.simulation.__main__ import main
from scripts.simulation.buildings import SUMMER, WINTER
from scripts.simulation.diaries import DAY, REPORTED, TUNING, draw, made_active, read
from scripts.simulation.homes import make_home, run
from scripts.simulation.measured import prediction_errors
from scripts.simulation.ours import Setup
from scripts.simulation.rivals import RIVALS, lead_minutes
from scripts.simulation.scores import pool, score

RADIATORS, HEAT_PUMP = WINTER[1:3]


def test_control_is_far_warmer_than_a_schedule_and_thriftier_than_a_constant_setpoint():
    home = make_home(draw(seed=5, days=16), HEAT_PUMP, None)

    ours, constant = score(home, Setup()), score(home, "constant")
    pooled = pool([ours], [score(home, "schedule")])

    assert pooled["wrong side ratio"] <= 0.4
    # Days as regular as these suit a schedule, and a margin for their surprises costs energy.
    assert pooled["energy ratio"] <= 1.07
    assert ours.kwh <= 0.98 * constant.kwh
    assert pooled["writes a day"] <= 8
    assert ours.estimate == pytest.approx(ours.last_week_kwh / constant.last_week_kwh, abs=0.05)


def test_a_fan_spares_the_air_conditioner():
    home = make_home(made_active(draw(seed=5, days=6)), SUMMER[1], None)

    fanned, still = score(home, Setup(camera=True, fan=True)), score(home, Setup(camera=True))

    assert fanned.kwh <= 0.9 * still.kwh
    assert fanned.too_warm <= still.too_warm


@pytest.mark.parametrize("system", WINTER + SUMMER, ids=lambda system: system.name)
def test_each_building_holds_its_usual_temperature_and_needs_time_to_recover(system):
    home = make_home(draw(seed=0, days=3), system, None)

    air = run(home, RIVALS["constant"](home)).air[DAY:]

    assert np.max(system.sign * (home.usual - air)) < 0.7
    assert 15 < lead_minutes(home) < 6 * 60


def test_the_diaries_that_tuned_are_not_reported(data_dir):
    assert not set(TUNING) & set(REPORTED)
    for name in TUNING + REPORTED:
        diary = read(data_dir, name)
        assert diary.days >= 18
        assert 0.1 < np.mean(diary.up) < 0.8


def test_the_model_beats_no_change_on_measured_buildings(data_dir):
    for errors in prediction_errors(data_dir).values():
        assert errors["model"] < 0.6 * errors["no change"]


def test_the_command_compares_drawn_days_without_any_data(monkeypatch, capsys):
    monkeypatch.setattr("scripts.simulation.studies.Bench.homes", lambda bench: [home])
    home = make_home(draw(seed=0, days=7), RADIATORS, None)
    monkeypatch.setattr(sys, "argv", ["simulate", "--json", "--seed", "0", "--days", "7"])

    main()

    rows = json.loads(capsys.readouterr().out)["presence"]
    assert rows["Activity Comfort"]["wrong side"] < rows["presence"]["wrong side"] / 2
    assert rows["economy"]["energy ratio"] < rows["constant"]["energy ratio"]
