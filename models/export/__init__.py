"""Trained weights and one definition to the files that ship."""
