"""The thermal model and its fit."""

from dataclasses import replace

import numpy as np
import pytest

from activity_comfort.control.fitting import ThermalModel, fit
from activity_comfort.control.thermal import Dynamics, Record, State
from activity_comfort.control.weather import Place, Weather, outlook

PRIOR = ThermalModel().parameters
ROOMS = {
    "furnace": (1, PRIOR._replace(power=10.0, lag_hours=0.1, loss_hours=7.0)),
    "floor": (1, PRIOR._replace(power=1.2, lag_hours=3.0, loss_hours=30.0)),
    "cooler": (-1, PRIOR._replace(power=4.0, lag_hours=0.2)),
}


def lived(sign, parameters, seed=0, days=8):
    """Give a room's record, with setbacks at random, a thermometer in 0.1 K and no action."""
    rng, slots = np.random.default_rng(seed), days * 96
    setpoint = 23 - sign * rng.choice([2.0, 5.0], slots // 24).repeat(24)
    outdoors = 17 - 13 * sign + 3 * np.sin(np.arange(slots) * 2 * np.pi / 96)
    dynamics, state, air = Dynamics(parameters, sign), State(22.0, 22.0, 0.0, 0.0), []
    for target, weather in zip(setpoint, dynamics.weather(outdoors, 0.0), strict=True):
        drift = dynamics.drift(state, weather)
        state = dynamics.advance(state, drift, dynamics.output(drift, target))
        air.append(round(float(state.air), 1))
    trusted, nothing = np.ones(slots, dtype=bool), np.full(slots, np.nan)
    return Record(sign, np.array(air), trusted, outdoors, 0 * outdoors, setpoint, nothing, nothing)


def error(model, record):
    starts = np.arange(200, len(record.air) - 17, 5)
    predicted = Dynamics(model.parameters, record.sign).predict(record, starts, 16)[:, -1]
    return np.sqrt(np.mean((predicted - record.air[starts + 16]) ** 2))


@pytest.mark.parametrize("name", ROOMS)
def test_a_fit_predicts_other_days_four_hours_ahead(name):
    record = lived(*ROOMS[name])

    model = fit(record, fit(record, ThermalModel()))

    assert error(model, lived(*ROOMS[name], seed=1)) < 0.15
    assert model.error < 0.1


def test_a_few_hours_teach_nothing():
    record = lived(*ROOMS["floor"], days=1)
    record.trusted[:60] = False

    assert fit(record, ThermalModel()) == ThermalModel()


def test_a_stove_on_some_evenings_hardly_moves_the_fit():
    record = lived(*ROOMS["floor"])
    for evening in (170, 460, 650):
        record.air[evening : evening + 16] += 4 * np.hanning(16)

    model = fit(record, fit(record, ThermalModel()))

    assert error(model, lived(*ROOMS["floor"], seed=1)) < 0.3


def test_a_frozen_thermometer_does_not_teach_that_heating_is_useless():
    record = lived(*ROOMS["furnace"])
    frozen = replace(record, air=np.full(len(record.air), 16.0))

    assert fit(frozen, ThermalModel()) == ThermalModel()


def test_a_stored_model_out_of_bounds_is_refused():
    with pytest.raises(ValueError, match="Not a thermal model"):
        ThermalModel({"lag_hours": 0.0})


def test_the_sun_is_up_at_local_noon_and_clouds_dim_it():
    midsummer = 1813536000.0  # 21 June 2027, 00:00 UTC
    times = midsummer + 3600 * np.array([19, 19, 7])

    clear, overcast, night = Place(40, -105).sun(times, np.array([0, 100, 0]))

    assert clear == pytest.approx(0.84, abs=0.03)
    assert overcast == pytest.approx(clear / 4)
    assert night == 0


def test_yesterday_repeats_where_the_forecast_ends():
    times, yesterday = 3600 * np.arange(13.0), np.array([5.0, 11.0, 5.0])
    forecast = [Weather(0, 5.0, 20.0), Weather(3600, 0.0)]

    temperature, cover = outlook(times, yesterday, 80.0, forecast)

    assert list(temperature[[0, 1, 12]]) == [5, 0, 11]
    assert list(cover[[0, 12]]) == [20, 80]
