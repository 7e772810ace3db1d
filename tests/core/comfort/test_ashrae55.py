"""SET, the cooling effect and ASHRAE 55's PMV against pythermalcomfort and the reference tables."""

import json

import numpy as np
import pytest
from pythermalcomfort.clothing import clo_dynamic_ashrae
from pythermalcomfort.environment import v_relative
from pythermalcomfort.models import cooling_effect, pmv_ppd_ashrae, set_tmp

from activity_comfort.comfort import Body, Environment, Standard, ashrae55, predict
from activity_comfort.comfort.model import effective_temperature
from activity_comfort.comfort.solver import temperature_for

RANGES = {
    "ta": (10, 40),
    "tr": (10, 40),
    "var": (0, 2),
    "rh": (0, 100),
    "met": (1, 4),
    "clo": (0, 1.5),
}
COLUMNS = [np.random.default_rng(n).uniform(*edges, 500) for n, edges in enumerate(RANGES.values())]
ROWS = [dict(zip(RANGES, row, strict=True)) for row in np.transpose(COLUMNS).tolist()]
CASES = [
    (
        Environment(row["ta"], row["rh"], row["var"], row["tr"], Standard.ASHRAE_55),
        Body(row["met"], row["clo"]),
    )
    for row in ROWS
]


def table(data_dir, name):
    """Give a reference table's tolerances, and its single rows in SI units."""
    content = json.loads((data_dir / "comfort" / f"reference_{name}.json").read_text())
    rows = []
    for row in content["data"]:
        given = row["inputs"]
        values = [given["tdb"], given["tr"], given.get("vr", given.get("v"))]
        values += [given["rh"], given["met"], given["clo"]]
        if "units" not in given and not isinstance(given["tdb"], list):
            rows.append((dict(zip(RANGES, values, strict=True)), row))
    return content["tolerance"], rows


def test_set_matches_pythermalcomfort():
    expected = set_tmp(*COLUMNS, round_output=False).set

    assert [effective_temperature(*case) for case in CASES] == pytest.approx(expected, abs=0.05)


def test_cooling_effect_matches_pythermalcomfort():
    expected = cooling_effect(*COLUMNS).ce

    assert [ashrae55.cooling_effect(**row) for row in ROWS] == pytest.approx(expected, abs=0.05)


def test_pmv_matches_pythermalcomfort():
    ta, tr, v, rh, met, clo = COLUMNS
    adjusted = (ta, tr, v_relative(v, met), rh, met, clo_dynamic_ashrae(clo, met))
    expected = pmv_ppd_ashrae(*adjusted, limit_inputs=False, round_output=False).pmv

    assert [predict(*case).pmv for case in CASES] == pytest.approx(expected, abs=0.01)


def test_set_matches_the_reference_table(data_dir):
    tolerance, rows = table(data_dir, "set")

    assert len(rows) == 52
    for inputs, row in rows:
        stirred = not row["inputs"].get("calculate_ce")
        value = ashrae55.standard_effective_temperature(**inputs, stirred=stirred)
        # The table is printed to a tenth, and its tolerance is for results rounded likewise.
        assert round(value, 1) == pytest.approx(row["outputs"]["set"], abs=tolerance["set"])


def test_cooling_effect_matches_the_reference_table(data_dir):
    tolerance, rows = table(data_dir, "cooling_effect")

    assert len(rows) == 53
    for inputs, row in rows:
        value = ashrae55.cooling_effect(**inputs)
        assert value == pytest.approx(row["outputs"]["ce"], abs=tolerance["ce"])


def test_a_fan_allows_a_warmer_room_than_under_iso_7730():
    def neutral(air_speed, standard):
        return temperature_for(Environment(25, 50, air_speed, None, standard), [Body(1.0, 0.5)])

    assert neutral(0.1, Standard.ASHRAE_55) == neutral(0.1, Standard.ISO_7730)
    assert neutral(0.8, Standard.ASHRAE_55) > neutral(0.8, Standard.ISO_7730) + 0.3
