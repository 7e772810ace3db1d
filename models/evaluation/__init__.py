"""Scores the shipped files, through the shipped code, on data that was never trained on."""
