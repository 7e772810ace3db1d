"""Pictures to comfort decisions, without Home Assistant."""
