"""Score real footage through the path that a camera's pictures take. It needs no rival."""

from .presence import score_empty_rooms, score_home, score_visits
from .results import load_networks, record
from .rooms import score_rooms
from .teaching import score_teaching


def main() -> None:
    """Update `results/scores.json` and the model card."""
    networks = load_networks(__doc__)
    record(
        {
            "rooms": score_rooms(networks),
            "empty_rooms": score_empty_rooms(networks),
            "home": score_home(networks),
            "visits": score_visits(networks),
            "teaching": score_teaching(networks),
        }
    )


if __name__ == "__main__":
    main()
