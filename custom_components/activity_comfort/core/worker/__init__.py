"""Vision in a process of its own, behind HTTP: a child of the hub, or on another machine.

The hub imports `address`, `backbone`, `bursts`, `camera`, `client`, `pairing`, `process` and
`wire`, none of which loads numpy, PyAV or an engine. For a camera with a stream it adds `stream`.
"""
