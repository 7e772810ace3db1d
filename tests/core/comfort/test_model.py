"""PMV against pythermalcomfort and the standard's table, and the solver."""

import json
import random

import numpy as np
import pytest
from pythermalcomfort.clothing import clo_dynamic_ashrae
from pythermalcomfort.environment import v_relative
from pythermalcomfort.models import pmv_ppd_iso

from activity_comfort.comfort import Body, Comfort, Environment, iso7730, predict
from activity_comfort.comfort.offset import seed_offset
from activity_comfort.comfort.solver import temperature_for

RANGES = {
    "ta": (10, 30),
    "tr": (10, 40),
    "var": (0, 1),
    "rh": (0, 100),
    "met": (0.8, 4),
    "clo": (0, 2),
}


def samples(count=3000):
    rng = np.random.default_rng(0)
    # A tenth of the values lie on each edge of their range.
    return [np.interp(rng.random(count), (0.1, 0.9), edges) for edges in RANGES.values()]


def test_bare_formula_is_within_a_hundredth_of_pythermalcomfort():
    columns = samples()
    expected = pmv_ppd_iso(*columns, limit_inputs=False, round_output=False)
    votes = [iso7730.pmv(**dict(zip(RANGES, row, strict=True))) for row in np.transpose(columns)]

    assert votes == pytest.approx(expected.pmv, abs=0.01)
    assert [iso7730.ppd(vote) for vote in votes] == pytest.approx(expected.ppd, abs=0.3)


def test_adjusted_pmv_is_within_a_hundredth_of_pythermalcomfort():
    ta, tr, v, rh, met, clo = columns = samples()
    expected = pmv_ppd_iso(
        ta,
        tr,
        v_relative(v, met),
        rh,
        met,
        clo_dynamic_ashrae(clo, met),
        limit_inputs=False,
        round_output=False,
    )
    votes = [
        predict(Environment(ta, rh, v, tr), Body(met, clo)).pmv
        for ta, tr, v, rh, met, clo in np.transpose(columns)
    ]

    assert votes == pytest.approx(expected.pmv, abs=0.01)


def test_bare_formula_matches_the_rows_of_iso_7730(data_dir):
    table = json.loads((data_dir / "comfort" / "reference_pmv_ppd.json").read_text())
    rows = [row for row in table["data"] if row.get("source", "").startswith("ISO 7730")]

    assert len(rows) == 12
    for row in rows:
        values = (row["inputs"][key] for key in ("tdb", "tr", "vr", "rh", "met", "clo"))
        vote = iso7730.pmv(**dict(zip(RANGES, values, strict=True)))
        assert vote == pytest.approx(row["outputs"]["pmv"], abs=table["tolerance"]["pmv"])
        assert iso7730.ppd(vote) == pytest.approx(
            row["outputs"]["ppd"], abs=table["tolerance"]["ppd"]
        )


@pytest.mark.parametrize(
    ("environment", "body", "in_range"),
    [
        (Environment(22), Body(1.1, 1.0), True),
        (Environment(31, 20), Body(1.0, 0.2), False),
        (Environment(26), Body(0.7, 1.0), False),
        (Environment(11), Body(1.0, 0.3), False),
        (Environment(55, 100, 5), Body(10, 3), False),
        (Environment(-10, 1, 0), Body(0.5, 0), False),
    ],
)
def test_outside_the_standard_there_is_a_value_and_a_flag(environment, body, in_range):
    comfort = predict(environment, body)

    assert comfort.in_range is in_range
    assert 5 <= comfort.ppd <= 100


@pytest.mark.parametrize(
    ("pmv", "sensation"),
    [
        (-9, "cold"),
        (-1.6, "cool"),
        (-0.5, "neutral"),
        (0.5, "neutral"),
        (0.51, "slightly_warm"),
        (4, "hot"),
    ],
)
def test_sensation_is_the_nearest_point_of_the_scale(pmv, sensation):
    assert Comfort(pmv, 0, in_range=True).sensation == sensation


def test_solver_finds_the_temperature_of_any_goal():
    rng = random.Random(0)
    for _ in range(200):
        environment = Environment(20, rng.uniform(10, 90), rng.uniform(0, 1), rng.uniform(15, 25))
        body, goal = Body(rng.uniform(0.8, 2), rng.uniform(0.2, 1.5)), rng.uniform(-0.5, 0.5)
        solved = environment.warmer_by(temperature_for(environment, [body], goal) - 20)
        assert predict(solved, body).pmv == pytest.approx(goal, abs=0.005)


def test_solver_shares_a_groups_discomfort_between_its_extremes():
    still, busy = Body(1.0, 0.8), Body(2.0, 0.8)
    solved = Environment(temperature_for(Environment(20), [still, busy, busy, busy]))

    assert predict(solved, still).pmv == pytest.approx(-predict(solved, busy).pmv, abs=0.005)


@pytest.mark.parametrize("usual", [15, 17.5, 21, 30])
def test_offset_makes_the_usual_temperature_neutral_however_far_from_the_standard(usual):
    body = Body(1.0, 1.0, 0.1)
    felt = Environment(usual - seed_offset(Environment(usual), body))

    assert predict(felt, body).pmv == pytest.approx(0, abs=0.005)
