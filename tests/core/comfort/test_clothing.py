"""Clothing from the season, the weather and the camera."""

from datetime import date

import pytest
from pythermalcomfort.models import clo_tout

from activity_comfort.comfort.clothing import (
    CAMERA_WEIGHT,
    RESOLUTION,
    Outfit,
    camera_weight,
    outdoor_clo,
    seasonal_clo,
)


@pytest.mark.parametrize(
    ("month", "latitude", "clo"),
    [(1, 52, 1.0), (7, 52, 0.5), (4, 52, 0.75), (1, -37, 0.5), (7, -37, 1.0), (1, 1, 0.5)],
)
def test_season_follows_date_and_place(month, latitude, clo):
    assert seasonal_clo(date(2027, month, 21), latitude) == pytest.approx(clo, abs=0.01)


def test_outdoor_clothing_matches_pythermalcomfort():
    outdoors = list(range(-20, 40))

    assert [outdoor_clo(t) for t in outdoors] == pytest.approx(
        clo_tout(outdoors).clo_tout, abs=0.01
    )


def test_camera_moves_the_seasonal_value_slowly_and_by_its_weight():
    outfit = Outfit(0)
    values = [outfit.update(time, 0.4, 1.0) for time in range(5, 3 * 3600, 5)]

    assert values[0] > 0.99
    assert values[-1] == pytest.approx(1.0 - 0.6 * CAMERA_WEIGHT, abs=0.005)


def test_clothing_is_frozen_while_it_cannot_be_seen():
    outfit = Outfit(0)
    before = [outfit.update(time, 0.4, 1.0) for time in range(5, 600, 5)][-1]

    assert outfit.update(4000, None, 1.0) == before
    assert outfit.update(4005, 2.0, 1.0) == pytest.approx(before, abs=0.01)


def test_camera_counts_for_less_against_light_clothes():
    assert camera_weight(0.5) < camera_weight(0.75) < camera_weight(1.0)


def test_control_goes_by_the_outfit_after_three_minutes_but_not_by_one_frame():
    outfit = Outfit(0)
    outfit.update(5, 0.4, 1.0)
    assert outfit.heading_for(1.0) > 0.97

    for time in range(10, 185, 5):
        outfit.update(time, 0.4, 1.0)
    assert outfit.heading_for(1.0) == pytest.approx(1.0 - 0.6 * CAMERA_WEIGHT, abs=RESOLUTION / 2)
