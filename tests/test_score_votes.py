"""The personal offset is scored only on votes that it has not seen."""

from dataclasses import replace

from activity_comfort.comfort import Body, Environment
from scripts.score_votes import Vote, predictions


def test_a_vote_changes_only_the_predictions_after_it():
    content = Vote(("someone",), "", "", Environment(22), Body(1.1, 1.0), wish=0)
    too_cold = replace(content, wish=-1)
    first, second, third = predictions([content, too_cold, content], learning=True)

    assert first == second > third
