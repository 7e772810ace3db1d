"""Real rooms whose cushions, bedding and clothes could pass for a person."""

import json

from activity_comfort.activity import RoomActivity
from activity_comfort.vision import Pipeline
from tests.core.vision.conftest import networks  # noqa: F401


def test_c7_cushions_and_heaps_of_bedding_leave_a_room_vacant(networks, data_dir):  # noqa: F811
    folder = data_dir / "nobody"
    rows = map(json.loads, (folder / "labels.jsonl").read_text().splitlines())
    files = [row["file"] for row in rows if (row["split"], row["kind"]) == ("val", "messy_room")]
    # Those of the first ten that show either. The fourth has a seated person's leg in it.
    pictures = [(folder / files[index]).read_bytes() for index in (0, 1, 4, 7, 8, 9)]

    seen = [Pipeline(networks).observe(picture, 0) for picture in pictures]

    assert [RoomActivity().update(0, each).label for each in seen] == ["vacant"] * 6
