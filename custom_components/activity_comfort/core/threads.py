"""Keeping the numerical libraries to one thread."""

ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL")}
"""For the environment, before numpy loads: its idle threads spin after every product."""
