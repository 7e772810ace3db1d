"""How a room's temperature answers its thermostat, the weather and the sun.

The model is a resistance and capacitance network. The air loses heat outdoors and trades it with
the room's mass. A proportional thermostat drives an emitter, which answers with a lag. Heat that
none of this explains, such as a stove's, is estimated from the last hours and fades.

Parameters and states may be arrays, so that one pass runs many candidates.
"""

from dataclasses import dataclass, fields, replace
from typing import NamedTuple

import numpy as np

from ..series import SLOT_HOURS, Array

Value = float | Array


class Parameters(NamedTuple):
    """A room and its heater or its cooler."""

    loss_hours: Value
    """The time constant of the air against the outdoors."""
    coupling_hours: Value
    """The time constant of the air against the mass."""
    mass_hours: Value
    """The time constant of the mass against the air."""
    power: Value
    """K an hour at full output."""
    lag_hours: Value
    band: Value
    """K over which the thermostat goes from nothing to full output."""
    sun: Value
    """K an hour for each kW/m² on level ground."""
    fading_hours: Value
    """For how long unexplained heat is averaged, and lasts."""
    base: Value
    """K by which people and appliances keep the room above the outdoors."""
    offset: Value
    """K above its setpoint at which the thermostat gives half its output."""
    action_trust: Value
    """How far a reported action tells the output. A modulating unit is "heating" at any output."""
    persistence: Value
    """The share of the unexplained heat that carries on."""


class State(NamedTuple):
    """A room at one moment."""

    air: Value
    mass: Value
    emitter: Value
    """Its output, from 0 to 1."""
    unexplained: Value
    """K an hour."""


@dataclass(frozen=True, slots=True)
class Record:
    """What happened in consecutive slots."""

    sign: int
    """1 for heating, and −1 for cooling."""
    air: Array
    """At each slot's end."""
    trusted: np.ndarray
    """False where the air was not measured, or something else than the model acted on it."""
    outdoors: Array
    sun: Array
    setpoint: Array
    """NaN while the device was off."""
    planned: Array
    """The setpoint that control asked for, whether or not it was on."""
    action: Array
    """The share of the slot for which the device said that it ran, or NaN."""

    def part(self, start: int, stop: int | None = None) -> "Record":
        """Give some of the slots, as a slice does."""
        arrays = {each.name: getattr(self, each.name)[start:stop] for each in fields(self)[1:]}
        return replace(self, **arrays)


class Dynamics:
    """Steps of one length through the model."""

    def __init__(self, parameters: Parameters, sign: int, hours: float = SLOT_HOURS) -> None:
        self.parameters = p = parameters
        self._sign = sign
        rate = 1 / p.loss_hours + 1 / p.coupling_hours
        self._air_kept = np.exp(-rate * hours)
        self._per_heat = (1 - self._air_kept) / rate
        self._per_mass = self._per_heat / p.coupling_hours
        self._mass_kept = np.exp(-hours / p.mass_hours)
        self._emitter_kept = np.exp(-hours / p.lag_hours)
        self._unexplained_kept = np.exp(-hours / p.fading_hours)
        # Over a step, the emitter gives partly what it held and partly what it is given.
        held = (1 - self._emitter_kept) * p.lag_hours / hours
        self._per_emitter = sign * p.power * self._per_heat * held
        self._per_output = sign * p.power * self._per_heat * (1 - held)
        self._span = sign * p.band + self._per_output
        self._shut_at = p.offset + sign * p.band / 2

    def weather(self, outdoors: Value, sun: Value) -> Value:
        """Give the K an hour that the weather adds to a room at 0 °C."""
        p = self.parameters
        return (outdoors + p.base) / p.loss_hours + p.sun * sun

    def drift(self, state: State, weather: Value) -> Value:
        """Give the air after a step in which the device is given nothing."""
        air: Value = (
            self._air_kept * state.air
            + self._per_mass * state.mass
            + self._per_emitter * state.emitter
            + self._per_heat * (weather + state.unexplained)
        )
        return air

    def output(self, drift: Value, setpoint: Value) -> Array:
        """Give the thermostat's output over a step. It is solved implicitly, and so is stable."""
        wanted = (setpoint + self._shut_at - drift) / self._span
        output: Array = np.minimum(np.maximum(wanted, 0.0), 1.0)
        return output

    def advance(self, state: State, drift: Value, output: Value) -> State:
        """Give the state after a step."""
        air = drift + self._per_output * output
        return State(
            air,
            air + self._mass_kept * (state.mass - air),
            output + self._emitter_kept * (state.emitter - output),
            self._unexplained_kept * state.unexplained,
        )

    def observe(self, record: Record) -> State:
        """Estimate the state at the end of each slot from what was measured until then."""
        p, air = self.parameters, record.air
        before = _delayed(air)
        wanted = 0.5 + self._sign * (record.setpoint + p.offset - (before + air) / 2) / p.band
        reported = np.nan_to_num(record.action)
        output = np.where(np.isnan(record.setpoint), reported, np.clip(wanted, 0, 1))
        output = output + p.action_trust * ~np.isnan(record.action) * (reported - output)
        mass = air.mean() + _smoothed(air - air.mean(), self._mass_kept)
        emitter = _smoothed(output, self._emitter_kept)

        earlier = State(before, _delayed(mass), _delayed(emitter), 0.0)
        drift = self.drift(earlier, self.weather(record.outdoors, record.sun))
        surprise = (air - drift - self._per_output * output) / self._per_heat * record.trusted
        unexplained = p.persistence * _smoothed(surprise, self._unexplained_kept)
        return State(np.broadcast_to(air, mass.shape), mass, emitter, unexplained)

    def replay(self, record: Record, usual: float) -> tuple[State, Array, Array]:
        """Live through a record under its setpoints, under the planned ones, and at `usual`.

        Give the three last states, and the three outputs and airs of each slot.
        """
        planned = np.where(np.isnan(record.planned), record.setpoint, record.planned)
        setpoints = np.transpose([record.setpoint, planned, np.full(len(planned), usual)])
        # A device that was off stays off in all three.
        setpoints[np.isnan(record.setpoint)] = -self._sign * np.inf
        weather = np.asarray(self.weather(record.outdoors, record.sun))
        state, rows = State(np.full(3, record.air[0]), record.air[:96].mean(), 0.0, 0.0), []
        for setpoint, drive in zip(setpoints, weather, strict=True):
            drift = self.drift(state, drive)
            output = self.output(drift, setpoint)
            state = self.advance(state, drift, output)
            rows.append((output, state.air))
        outputs, airs = np.array(rows).transpose(1, 0, 2)
        return state, outputs, airs

    def predict(self, record: Record, starts: np.ndarray, slots: int) -> Array:
        """Give the air in the slots after each start, knowing setpoints and weather but no air."""
        state = State(*(np.asarray(each)[..., starts] for each in self.observe(record)))
        weather = np.asarray(self.weather(record.outdoors, record.sun))
        off, reported = np.isnan(record.setpoint), np.nan_to_num(record.action)
        airs = []
        for now in starts + np.arange(1, slots + 1)[:, None]:
            drift = self.drift(state, weather[..., now])
            output = np.where(off[now], reported[now], self.output(drift, record.setpoint[now]))
            state = self.advance(state, drift, output)
            airs.append(state.air)
        return np.stack(airs, axis=-1)


def _delayed(values: Array) -> Array:
    return np.concatenate([values[..., :1], values[..., :-1]], axis=-1)


def _smoothed(values: Array, kept: Value) -> Array:
    """Give the exponential moving average along the last axis, from zero, as a parallel scan."""
    result = np.asarray((1 - kept) * values)
    shift = 1
    while shift < result.shape[-1] and np.max(kept) > 1e-4:
        result[..., shift:] += kept * result[..., :-shift]
        shift, kept = 2 * shift, kept * kept
    return result
