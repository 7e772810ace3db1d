"""Vision in a process of its own, behind HTTP: a child of the hub, or on another machine.

The hub imports `address`, `backbone`, `client`, `pairing`, `process` and `wire`, none of which
loads numpy, PyAV or an engine.
"""
