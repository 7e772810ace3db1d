"""Other entities' states, as the core's types."""
