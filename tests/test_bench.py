"""The benchmark's harness. How fast anything is, is the benchmark's business."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from activity_comfort.observation import Posture
from scripts.benchmark import drawn, footage, usage
from scripts.benchmark.footage import Frame, Scene
from scripts.benchmark.race import Sample, race, ratio_while_looking, summary
from scripts.benchmark.report import Report
from scripts.benchmark.sides import Answer, CommandLine, Side, closing_all, pipeline

SEATED = Frame(Path("unused.jpg"), 1, Posture.SEATED)


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(footage, "CACHE", tmp_path)


def sample(cpu, postures=("seated",), *, skipped=False):
    return Sample(1, SEATED, Answer(postures, skipped), cpu, 2 * cpu, 100.0)


def test_another_process_is_measured_as_it_would_measure_itself():
    assert time.process_time() <= usage.cpu_seconds(os.getpid()) <= time.process_time()
    assert 0 < usage.main_thread_seconds(os.getpid()) <= time.thread_time()
    before = usage.resident_mb(os.getpid())
    held = b"x" * 50_000_000
    assert usage.resident_mb(os.getpid()) - before == pytest.approx(len(held) / 1e6, abs=5)
    assert usage.peak_mb(os.getpid()) >= before + 45


def test_children_count_towards_a_family_while_they_run_and_after():
    burn = "import time\nwhile time.process_time() < 0.2: pass\nprint(flush=True); input()"
    before = usage.family_cpu_seconds(os.getpid())
    with subprocess.Popen([sys.executable, "-c", burn], stdin=-1, stdout=-1) as child:
        child.stdout.readline()
        assert usage.family_cpu_seconds(os.getpid()) >= before + 0.2
        child.communicate(b"\n")
    assert usage.family_cpu_seconds(os.getpid()) >= before + 0.17


async def test_sides_take_turns_and_each_takes_first_frame_is_left_out(monkeypatch):
    turns, spent = [], {}

    class Costly(Side):
        async def begin(self, frames, room=0):
            self.pid = os.getpid()

        async def look(self, frame, index, room=0):
            turns.append(self.name)
            spent[self.name] = spent.get(self.name, 0) + (index or 100)
            return Answer(["seated"])

    monkeypatch.setattr("scripts.benchmark.race.cpu_seconds", lambda _pid: spent[turns[-1]])
    results = await race([[SEATED] * 3, [SEATED] * 2], [Costly("a"), Costly("b")])
    assert turns == ["a", "b"] * 5
    assert [each.cpu for each in results["a"]] == [each.cpu for each in results["b"]] == [1, 2, 1]


def test_the_summary_counts_misses_beside_the_times():
    row = summary([sample(0.01), sample(0.02, ()), sample(0.06, ("lying",), skipped=True)])
    assert (row["CPU ms"], row["latency ms"]) == pytest.approx((30, 40))
    assert (row["frames"], row["right count"], row["skipped"]) == (3, 2, 1)
    assert sample(0).all_right
    assert not sample(0, ("lying",)).all_right


def test_skipped_frames_do_not_flatter_the_busy_ratio():
    assert ratio_while_looking([sample(3), sample(0, skipped=True)], [sample(2), sample(9)]) == 1.5


def test_a_missed_target_shows_in_both_forms():
    report = Report()
    report.target("memory", "a", 200.4, 200)
    report.target("memory", "b", 1.5, 200)
    assert [row["met"] for row in json.loads(report.json())["Targets"]] == ["no", "yes"]
    assert "| memory | b | 1.50 | 200 | yes |" in report.markdown()


def test_the_evening_is_nine_tenths_seated():
    (shots,) = drawn.EVENING.shots
    assert sum(shot.posture is Posture.SEATED for shot in shots[1:]) == 0.9 * len(shots[1:])


async def test_the_library_and_the_command_see_someone_enter_in_noisy_frames(backbone):
    scene = Scene("entering", drawn.CHANGES[0].shots[:1], (640, 360))
    (take,) = scene.takes()
    assert take[0].path.read_bytes() != take[1].path.read_bytes()
    sides = [pipeline("ncnn", backbone), CommandLine("onnxruntime", backbone)]
    async with closing_all(sides):
        results = await race([take], sides)
    for samples in results.values():
        assert [len(each.answer.postures) for each in samples] == [0, 1, 1]
        assert all(each.cpu > 0 for each in samples)
