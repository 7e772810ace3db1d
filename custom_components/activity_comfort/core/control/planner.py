"""Keeps a room's history and its latest plan, and says when a new plan is due.

Only `make_plan` and `estimate_gains` take any time. They run on the copies that are made here:

    if planner.due:
        request = planner.request()
        planner.accept(request, make_plan(request))
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

import numpy as np

from ..activity.occupancy import DAY, UP_AFTER, QuietHours, Visit
from ..activity.routine import DAYS_KEPT
from ..series import HOUR, SLOT, SLOTS_A_DAY, wall_clock
from .demand import Demand, Reason
from .fitting import ThermalModel
from .gains import GainsRequest, Week
from .goal import Goal
from .history import DAYS, History, Surroundings
from .plan import STEP, STEPS, Plan, PlanRequest, Task, Use
from .targets import Side, Targets
from .thermostat import SAME
from .writes import MIN_INTERVAL

REPLAN_AFTER = 180.0
REFIT_AFTER = 6 * HOUR
"""Seconds before a new target is planned for, and before the models are fitted again."""

WRITE_COST = 0.3
WRITES_A_DAY = 5.5
"""The kelvin hours that a write costs, and the number in a day at which that has doubled."""


@dataclass(slots=True)
class Learnt:
    """All that a room's planner keeps across restarts."""

    history: History = field(default_factory=History)
    models: dict[Side, ThermalModel] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Moment:
    """What the planner is told at each update of its room."""

    time: float
    """On the steady clock that visits and demands go by. History and plans go by `now`."""
    now: datetime
    use: Use
    goals: tuple[Goal, ...]
    usual: Targets
    """What gains are measured against."""
    around: Surroundings
    temperature: float | None
    undisturbed: bool
    """False while something acts on the temperature that the model knows nothing of."""
    up: bool | None
    """Whether the room is in use by somebody who is up. None says nothing about the routine."""
    visit: Visit | None
    pmv: float | None
    comfortable: bool | None


class Planner:
    """Plans for one room again and again."""

    def __init__(self, quiet_hours: QuietHours, weight: float, learnt: Learnt | None) -> None:
        self._quiet_hours, self.weight = quiet_hours, weight
        self._moment: Moment | None = None
        self._last_seen: float | None = None
        self._asked: dict[Side, float] = {}
        self._changes: list[float] = []
        self._lasting: dict[Side, float] = {}
        self.reset(learnt)

    def reset(self, learnt: Learnt | None = None) -> None:
        """Forget all that has been learnt, or go on from what was learnt elsewhere."""
        self.learnt = learnt or Learnt()
        self.plan: Plan | None = None
        self._request: PlanRequest | None = None
        self._fitted = -math.inf

    def observe(self, moment: Moment) -> None:
        """Record the present, and that the last moment has held until now."""
        history, time, before = self.learnt.history, moment.now.timestamp(), self._moment
        self._moment = moment
        if moment.temperature is not None and moment.undisturbed:
            history.air.put(math.ceil(time / SLOT) - 1, moment.temperature)
        if moment.up is not None:
            since = self._used_since(moment.time, moment.visit, up=moment.up)
            history.mark_use(moment.now, None if since is None else moment.time - since)
        if before is None or not 0 < (seconds := time - before.now.timestamp()) <= STEP:
            return
        history.add(time - seconds, moment.now, before.around)
        history.pmv.add(time - seconds, time, before.pmv)
        history.comfortable.add(time - seconds, time, before.comfortable)
        for goal in before.goals:
            history.planned(goal.side).add(time - seconds, time, self._asked.get(goal.side))
            lasting, pace = self._lasting.get(goal.side, 0.0), HOUR / 2
            if not before.use.in_use:
                pace = 4 * HOUR
            change = (goal.adjusted - goal.usual - lasting) * -math.expm1(-seconds / pace)
            self._lasting[goal.side] = lasting + change

    def _used_since(self, time: float, visit: Visit | None, *, up: bool) -> float | None:
        """Count a stay from its first sign to its last, without the delays that control waits."""
        last = self._last_seen
        if not up:
            self._last_seen = None
        if not up or visit is None or visit.absent_since is not None:
            return None
        self._last_seen = time
        if last is None:
            return visit.start if time - visit.start <= UP_AFTER + SLOT else time
        return max(last, visit.start) if time - last <= HOUR else time

    @property
    def expects_nobody(self) -> bool:
        """Whether the routine has the room unused at this time on four days in five."""
        return bool(self.plan and self.plan.chances and self.plan.chances[0] < 0.2)

    def follow(self, demand: Demand, *, held: bool) -> Demand:
        """Turn a demand that only reacts into the planned one. A hold stays as it is."""
        moment, targets = self._moment, demand.targets
        assert moment is not None
        assert targets is not None
        for goal in () if held else moment.goals:
            if self.plan is None or (planned := self._setpoint(goal, moment, self.plan)) is None:
                continue
            targets = targets.with_side(goal.side, planned)
            demand = replace(demand, targets=targets)
            if not moment.use.in_use and goal.side.sign * (planned - goal.resting) > SAME:
                until = self.plan.likeliest_use
                until = until and until + moment.time - moment.now.timestamp()
                demand = replace(demand, reason=Reason.PREHEATING, resting=False, until=until)
        # Devices wait for a plan that is due, so that what is asked meanwhile is no change.
        if self.plan is None or not self.due:
            asked = {goal.side: targets[goal.side] for goal in moment.goals}
            self._note(moment.now.timestamp(), asked)
        return demand

    def _note(self, time: float, setpoints: Mapping[Side, float]) -> None:
        """Count the changes in what the room asks for, whether the plan chose them or not."""
        if any(
            abs(self._asked.get(side, value) - value) > 0.3 for side, value in setpoints.items()
        ):
            self._changes = [*(each for each in self._changes if 0 < time - each < DAY), time]
        self._asked = dict(setpoints)

    def _setpoint(self, goal: Goal, moment: Moment, plan: Plan) -> float | None:
        """Give the planned setpoint, made safe for what has happened since. None to just react."""
        if not 0 <= moment.now.timestamp() - plan.time < STEP + SLOT:
            return None
        use, course = moment.use, plan.courses.get(goal.side)
        if course is None or not (use.in_use or (use.expected and plan.chances)):
            return None
        span = goal.allowed(goal.resting, in_use=use.in_use, coast=plan.coasts, store=plan.stores)
        value, sign = course.setpoints[0], goal.side.sign
        if use.in_use and plan.use.in_use:
            value += goal.usual - course.goal.usual
        elif use.in_use:
            # Somebody has arrived since, for whom the plan knew no adjustment.
            thriftiest = (span.low, span.high)[::sign][0]
            value = sign * max(sign * value, sign * (thriftiest + goal.adjusted - goal.usual))
        elif not plan.use.in_use and abs(value - course.goal.resting) < 0.01:
            return None
        return span.clamp(round(value, 2))

    @property
    def due(self) -> bool:
        """Whether a plan should be made: when something changes, and else every half hour.

        That becomes every quarter of an hour while a change of setpoint draws near.
        """
        moment, last = self._moment, self._request
        if moment is None or last is None:
            return moment is not None
        time, courses = moment.now.timestamp(), self.plan.courses.values() if self.plan else ()
        interval = SLOT if any(len(set(each.setpoints[:3])) > 1 for each in courses) else STEP
        return (
            time // interval != last.time // interval
            or (moment.use.in_use, moment.use.expected) != (last.use.in_use, last.use.expected)
            or moment.around.controlling != last.around.controlling
            or (moment.temperature is not None and last.temperature is None)
            or (
                time - last.time >= REPLAN_AFTER
                and _outline(moment.goals) != _outline(tuple(task.goal for task in last.tasks))
            )
        )

    def request(self) -> PlanRequest:
        """Copy what `make_plan` needs, as of the room's last update."""
        moment, history = self._moment, self.learnt.history
        assert moment is not None
        now, time, around = moment.now, moment.now.timestamp(), moment.around
        slot = math.floor(wall_clock(now) / SLOT)
        refit = not 0 <= time - self._fitted < REFIT_AFTER
        prices = history.price.between(slot + 1 - (DAYS + 1) * SLOTS_A_DAY, slot + 1)
        prices[-1] = np.nan if around.price is None else around.price
        changes = [each for each in self._changes if 0 <= time - each < DAY]
        middles = (now + timedelta(seconds=STEP * (step + 0.25)) for step in range(STEPS))
        self._request = PlanRequest(
            time=time,
            slot=slot,
            use=moment.use,
            past_use=history.use.between(slot + 1 - DAYS_KEPT * SLOTS_A_DAY, slot + 1),
            past_prices=prices,
            quiet=np.array([middle.time() in self._quiet_hours for middle in middles]),
            temperature=moment.temperature,
            around=around,
            tasks=tuple(
                Task(
                    goal,
                    self.learnt.models.get(goal.side, ThermalModel()),
                    history.record(time, goal.side, around.place, DAYS if refit else 2),
                    self._lasting.get(goal.side, 0.0),
                    self._asked.get(goal.side, goal.resting),
                )
                for goal in moment.goals
            ),
            weight=self.weight,
            write_cost=WRITE_COST * (1 + (len(changes) / WRITES_A_DAY) ** 6),
            may_change=not changes or time - changes[-1] >= MIN_INTERVAL,
            refit=refit,
        )
        return self._request

    def accept(self, request: PlanRequest, plan: Plan) -> None:
        """Take a plan in, unless a reset or a newer request has overtaken it."""
        if request is not self._request:
            return
        self.plan = plan
        if request.refit and plan.courses:
            self._fitted = plan.time
            self.learnt.models |= {side: course.model for side, course in plan.courses.items()}

    def gains_request(self, band: float) -> GainsRequest | None:
        """Copy what `estimate_gains` needs. None before the room's first update."""
        if (moment := self._moment) is None:
            return None
        history, time = self.learnt.history, moment.now.timestamp()
        stop, slots = math.floor(time / SLOT), 7 * SLOTS_A_DAY
        local = math.floor(wall_clock(moment.now) / SLOT)
        weeks = []
        for goal in moment.goals:
            record = history.record(time, goal.side, moment.around.place, 10)
            model = self.learnt.models.get(goal.side, ThermalModel())
            weeks.append(Week(model, record, moment.usual[goal.side]))
        return GainsRequest(
            weeks=weeks,
            prices=history.price.between(local - slots, local),
            pmv=history.pmv.between(stop - slots, stop),
            comfortable=history.comfortable.between(stop - slots, stop),
            band=band,
        )


def _outline(goals: tuple[Goal, ...]) -> list[Goal]:
    """Give goals without the small changes that make no difference to a plan."""
    return [replace(goal, adjusted=round(2 * goal.adjusted) / 2) for goal in goals]
