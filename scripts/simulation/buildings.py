"""Homes of air and mass, with their heaters, coolers and thermostats. A step is one minute.

These are in watts, lose heat through the mass too, and have thermostats that cycle or integrate,
so that none is a copy of the model that the controller fits.
"""

from dataclasses import dataclass, replace
from enum import Enum, auto

HOURS_A_STEP = 1 / 60
APPLIANCE_WATTS = 200.0
WATTS_PER_MET = 70.0
"""The dry heat of one person."""


class Law(Enum):
    """How a thermostat drives its device."""

    ON_OFF = auto()
    """With 0.3 K of hysteresis either way."""
    VALVE = auto()
    """From shut to open over 1 K."""
    INVERTER = auto()
    """Proportional and integral."""


@dataclass(frozen=True)
class Device:
    """A heater, or with negative watts a cooler."""

    watts: float
    lag_hours: float
    law: Law
    heat_pump: bool = False
    """Whether its power and efficiency fall as it works against the weather."""


@dataclass(frozen=True)
class Building:
    """One zone of about 70 m². Conductances are in W/K, and capacities in Wh/K."""

    air_loss: float
    mass_loss: float
    coupling: float
    air_capacity: float
    """With the furniture."""
    mass_capacity: float
    windows: float
    """The m² of level ground whose sun gets in."""


TIMBER = Building(80, 50, 700, 900, 5000, 3.0)
MASONRY = Building(70, 50, 900, 1200, 12000, 3.0)
FLAT = Building(60, 40, 700, 900, 7000, 2.5)
INSULATED = Building(55, 35, 800, 1000, 8000, 3.0)


@dataclass(frozen=True)
class System:
    """A building with its devices, in a climate."""

    name: str
    building: Building
    device: Device
    climate: str
    quick: Device | None = None
    """A second, quicker source in the same room."""

    @property
    def sign(self) -> int:
        """1 if it heats, and −1 if it cools."""
        return 1 if self.device.watts > 0 else -1


WINTER = (
    System("furnace", TIMBER, Device(9000, 0.1, Law.ON_OFF), "denver"),
    System("radiators", MASONRY, Device(5500, 0.6, Law.VALVE), "brussels"),
    System("weak heat pump", FLAT, Device(3300, 0.15, Law.INVERTER, heat_pump=True), "milan"),
    System("floor", INSULATED, Device(4000, 3.0, Law.VALVE), "brussels"),
)
SUMMER = (
    System("central cooling", TIMBER, Device(-4500, 0.1, Law.ON_OFF, heat_pump=True), "denver"),
    System("weak split", FLAT, Device(-2200, 0.15, Law.INVERTER, heat_pump=True), "milan"),
)
FLOOR_AND_SPLIT = replace(
    WINTER[3], name="floor and split", quick=Device(2500, 0.1, Law.INVERTER, heat_pump=True)
)


class Plant:
    """A device under its thermostat."""

    def __init__(self, device: Device) -> None:
        self._device = device
        self._integral = self._watts = 0.0
        self.output = 0.0
        self.kw = 0.0
        """What it draws. A burner is taken to waste nothing."""

    def step(self, setpoint: float, air: float, outdoors: float) -> float:
        """Let a minute pass, and give the watts that reach the room."""
        device = self._device
        error = setpoint - air if device.watts > 0 else air - setpoint
        if device.law is Law.ON_OFF:
            self.output = float(error > 0.3 or (error > -0.3 and self.output > 0))
        elif device.law is Law.VALVE:
            self.output = max(0.0, min(0.5 + error, 1.0))
        else:
            self._integral = max(0.0, min(self._integral + error * HOURS_A_STEP, 1.0))
            self.output = max(0.0, min(0.8 * error + self._integral, 1.0))
        watts, efficiency = device.watts * self.output, 1.0
        if device.heat_pump:
            harder = 7 - outdoors if device.watts > 0 else outdoors - 30
            watts *= 1 - 0.015 * harder
            efficiency = 3.5 * (1 - 0.025 * harder)
        self.kw = abs(watts) / efficiency / 1000
        self._watts += (watts - self._watts) * HOURS_A_STEP / device.lag_hours
        return self._watts


class House:
    """A system's state."""

    def __init__(self, system: System, start: float) -> None:
        self._building = system.building
        self.plants = [Plant(device) for device in (system.device, system.quick) if device]
        self.air = self._mass = start
        self.kw = 0.0

    @property
    def running(self) -> bool:
        """Whether the main device says that it is at work."""
        return self.plants[0].output > 0

    def step(self, setpoints: tuple[float, ...], outdoors: float, sun: float, mets: float) -> None:
        """Let a minute pass, with a setpoint for each device and the sun in W/m²."""
        b, air, mass = self._building, self.air, self._mass
        watts, self.kw = APPLIANCE_WATTS + mets * WATTS_PER_MET, 0.0
        for plant, setpoint in zip(self.plants, setpoints, strict=False):
            watts += plant.step(setpoint, air, outdoors)
            self.kw += plant.kw
        flow, solar = b.coupling * (mass - air), b.windows * sun / 2
        watts += flow + solar + b.air_loss * (outdoors - air)
        self.air += watts * HOURS_A_STEP / b.air_capacity
        into_mass = solar - flow + b.mass_loss * (outdoors - mass)
        self._mass += into_mass * HOURS_A_STEP / b.mass_capacity
