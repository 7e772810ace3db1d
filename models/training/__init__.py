"""Labelled pictures to trained weights."""
