"""Vision in a process of its own, behind HTTP.

The hub imports `backbone`, `client`, `process` and `wire`, none of which loads numpy or an engine.
"""
