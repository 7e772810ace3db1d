"""The fan's governor against fans that round, answer late or lose commands."""

import math
import random

import pytest

from activity_comfort.control.fan_governor import FanMemory, govern_fan
from activity_comfort.control.holds import Situation


@pytest.mark.parametrize("seed", range(20))
def test_a_fan_follows_without_holds_or_endless_repeats_and_is_stopped_in_the_end(seed):
    rng = random.Random(seed)
    speeds, delay, lossy = rng.choice([1, 3, 6]), rng.choice([1, 3]), rng.random() < 0.5
    memory, share, now, coming, count = FanMemory(), 0.0, 1e6, {}, 0
    for wanted in [*rng.choices([0, 0.25, 0.5, 1], k=12), 0]:
        before = count
        for _ in range(60):
            now += 30
            share = coming.pop(now, share)
            memory, command = govern_fan(now, wanted, memory.seeing(now, share, Situation()))
            count += command is not None
            if command is not None and not (lossy and count % 3 == 0):
                coming[now + 30 * delay] = math.ceil(command * speeds) / speeds
        assert (bool(share), memory.held_since) == (bool(wanted), None)
        assert count - before <= 2

    assert not memory.started
