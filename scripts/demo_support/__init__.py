"""What `scripts/demo` runs."""


class DemoError(Exception):
    """The demo cannot go on, or its check has failed."""
