"""What `scripts/bench` runs."""


class BenchError(Exception):
    """Something that is being measured has failed."""
