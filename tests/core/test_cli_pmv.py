"""`activity-comfort pmv`."""

import json
import random
import subprocess
import sys

import pytest

from activity_comfort.cli import main
from activity_comfort.comfort import Body, Environment, predict

OFFICE = ["pmv", "--temperature", "22", "--humidity", "50", "--met", "1.1", "--clo", "1"]


def test_a_person_is_told_the_vote_in_words(capsys):
    assert main(OFFICE) == 0
    assert capsys.readouterr() == ("PMV -0.17 (neutral)\nPPD 5.6%\n", "")


def test_json_gives_the_models_vote_for_all_that_the_options_accept(capsys):
    rng = random.Random(0)
    limits = {
        "temperature": (-20, 50),
        "humidity": (0, 100),
        "air-speed": (0, 10),
        "radiant": (-20, 60),
        "met": (0.5, 10),
        "clo": (0, 4),
    }
    for _ in range(200):
        values = {name: rng.choice([*ends, rng.uniform(*ends)]) for name, ends in limits.items()}
        assert main(["pmv", "--json", *(f"--{name}={v}" for name, v in values.items())]) == 0
        *room, met, clo = values.values()
        comfort = predict(Environment(*room), Body(met, clo))
        printed = capsys.readouterr()
        expected = {"pmv": comfort.pmv, "ppd": comfort.ppd}
        assert json.loads(printed.out) == pytest.approx(expected, abs=1e-4)
        assert ("outside the range" in printed.err) != comfort.in_range


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("--temperature", "72", "between -20 and 50 °C"),
        ("--temperature", "21,5", "decimal point"),
        ("--temperature", "nan", "not between"),
        ("--humidity", "50%", "no unit"),
        ("--met", "70", "between 0.5 and 10 met"),
        ("--clo", "-1", "between 0 and 4 clo"),
    ],
)
def test_a_bad_value_is_named(capsys, option, value, cause):
    with pytest.raises(SystemExit, match="2"):
        main([*OFFICE, option, value])
    message = capsys.readouterr().err.splitlines()[-1]
    assert option in message
    assert cause in message


def test_a_humidity_that_looks_like_a_fraction_is_queried(capsys):
    main([*OFFICE, "--humidity", "0.5"])
    assert "taken as 0.5%" in capsys.readouterr().err


def test_it_loads_none_of_the_heavy_libraries():
    code = (
        f"import sys; from activity_comfort.cli import main; main({OFFICE});"
        "print({'numpy', 'av', 'PIL', 'aiohttp', 'onnxruntime'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).endswith("set()\n")
