"""What users ask of a room's control: its switch, its dial, ending holds, and feedback."""

from dataclasses import replace

from ..coordinator import RoomCoordinator
from ..core.comfort.offset import FEEDBACK_STEP
from ..core.control.demand import Reason
from ..core.control.dial import Dial, Preset
from ..core.control.memory import Memory
from ..core.control.targets import Side, Targets
from ..core.control.thermostat import SAME, SIDES
from ..inputs.clock import async_get_clock


async def async_switch(room: RoomCoordinator, *, enabled: bool) -> None:
    """Start or stop built-in control. Either ends what the room's dial was set to."""
    room.store.data.comfort_control = enabled
    room.controller.set_dial(None)
    if enabled:
        room.control.async_end_holds()
    else:
        room.control.async_release_applied()
    await _async_reassess_and_save(room)


async def async_dial(
    room: RoomCoordinator,
    preset: Preset | None = None,
    targets: Targets | None = None,
    *,
    off: bool = False,
) -> None:
    """Hold the room at a preset or at targets, or at neither. This turns control on."""
    room.async_reassess()
    before, demand = room.data.outcome.targets, room.data.demand
    if targets and demand.reason is Reason.COMFORT and demand.situation.attended:
        room.control.async_on_nudge(targets[demand.side] - before[demand.side])
    room.store.data.comfort_control = True
    dial = Dial(async_get_clock(room.hass).now(), preset, targets, off)
    room.controller.set_dial(dial if preset or targets else None)
    room.control.async_change(Memory.without_hold)
    await _async_reassess_and_save(room)


async def async_end_holds(room: RoomCoordinator) -> None:
    """Go back to the room's own targets after a change by hand."""
    dial = room.controller.memory.dial
    if dial and not dial.off:
        room.controller.set_dial(None)
    room.control.async_end_holds()
    await _async_reassess_and_save(room)


async def async_take_feedback(room: RoomCoordinator, *, too_cold: bool) -> None:
    """Move the personal offset, and whatever hold stands in the way of that."""
    room.async_reassess()
    sign, side = 1 if too_cold else -1, room.data.demand.side
    if not room.control.limit_in_the_way(too_cold=too_cold):
        room.async_learn_feedback(too_cold=too_cold)
    if sign == side.sign and room.data.demand.reason is Reason.QUIET_HOURS:
        room.controller.keep_up(async_get_clock(room.hass).now())
    if (dial := room.controller.memory.dial) and dial.targets:
        span = room.settings.preferences.limits[side].including(dial.targets[side])
        moved = span.clamp(dial.targets[side] + sign * FEEDBACK_STEP)
        room.controller.set_dial(replace(dial, targets=dial.targets.with_side(side, moved)))

    def heed(memory: Memory) -> Memory:
        held_side = SIDES.get(memory.mode, side) if memory.mode else side
        end, target = 0 if held_side is Side.HEATING else -1, room.data.outcome.targets[held_side]
        helps = memory.hold is None or sign * (target - memory.hold.setpoint[end]) > -SAME
        return memory.without_hold() if helps else memory

    room.async_reassess()
    room.control.async_change(heed)
    await _async_reassess_and_save(room)


async def async_forget_feedback(room: RoomCoordinator) -> None:
    """Take back all that feedback has taught, in both seasons."""
    room.store.data.taught.clear()
    room.control.async_change(lambda memory: replace(memory, asked=True))
    await _async_reassess_and_save(room)


async def _async_reassess_and_save(room: RoomCoordinator) -> None:
    room.async_reassess()
    await room.store.async_save()
