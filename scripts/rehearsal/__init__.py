"""What `scripts/rehearse` runs."""
