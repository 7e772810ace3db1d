"""What `scripts/platforms` runs."""
