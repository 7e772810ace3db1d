"""The shipped networks on real pictures that they were never trained on."""

import json

import numpy as np
import pytest

from activity_comfort.observation import Activity, Posture
from activity_comfort.vision import Networks, Pipeline
from models.figure import room_frame

ENDS = {
    Posture.LYING: (
        "s1_fall13 s1_fall14 s1_fall15 s3_fall01 s3_fall15 s3_fall16 s3_fall19 s3_fall20"
    ),
    Posture.SEATED: "s1_adl16 s3_adl15 s3_adl18 s3_adl20",
    Posture.STANDING: "s1_adl10 s3_adl19",
}
CLIPS = [(f"home_{name}", posture) for posture, names in ENDS.items() for name in names.split()]


@pytest.fixture(scope="module")
def ncnn(backbone):
    return Networks("ncnn", backbone)


def watch(networks, frames):
    pipeline = Pipeline(networks)
    return [pipeline.observe(frame, index / 2).people for index, frame in enumerate(frames)]


@pytest.mark.parametrize(("name", "posture"), CLIPS)
def test_a_home_clip_ends_on_the_right_posture_with_nobody_in_the_clothes(
    networks, clip, name, posture
):
    seen = watch(networks, clip(name))

    assert [person.posture for person in seen[-1]] == [posture]
    assert max(map(len, seen)) == 1


def test_both_engines_give_the_same_postures(networks, ncnn, clip):
    same = []
    for name, _ in CLIPS:
        frames = clip(name)
        for a, b in zip(watch(networks, frames), watch(ncnn, frames), strict=True):
            same.append([p.posture for p in a] == [p.posture for p in b])

    assert np.mean(same) >= 0.9


def test_both_engines_put_the_figures_joints_in_the_same_place(networks, ncnn):
    room = room_frame(Activity.STANDING_RELAXED, 0)

    (a,), (b,) = (Pipeline(n).observe_photo(room).people for n in (networks, ncnn))

    assert np.array(a.joints) == pytest.approx(np.array(b.joints), abs=3)


def test_people_who_come_and_go_leave_nobody_behind(networks, clip):
    seen = watch(networks, clip("office_visits"))

    for empty in (seen[:8], seen[33:42], seen[67:90], seen[127:162], seen[185:]):
        assert not any(empty)
    for visit in (seen[13:30], seen[47:62], seen[95:122], seen[167:180]):
        assert {len(people) for people in visit} == {1}


def test_a_coat_gets_more_clo_than_shorts(networks, data_dir):
    folder = data_dir / "clothing_ccp"
    rows = [json.loads(line) for line in (folder / "labels.jsonl").read_text().splitlines()]

    def mean_clo(tag):
        files = [row["file"] for row in rows if row["split"] == "val" and tag in row["garments"]]
        pictures = [(folder / file).read_bytes() for file in files[:6]]
        return np.mean([Pipeline(networks).observe_photo(p).people[0].clo for p in pictures])

    assert mean_clo("coat") > mean_clo("shorts") + 0.15
