"""Runs a room's planner: off the event loop, from a store, and seeded from the recorder."""
