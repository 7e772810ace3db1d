"""The script that a child worker runs: python -P launcher.py ENGINE BACKBONE SOCKET.

It loads the core straight from its folder. Importing it through `custom_components` would load
Home Assistant as well, and under HACS it is installed under no other name.
"""

import importlib
import importlib.util
import os
import resource
import sys
from pathlib import Path

NICENESS = 10

if __name__ == "__main__":
    # Before any library starts a thread, because each thread has a priority of its own.
    os.nice(NICENESS)
    # A core dump would put the last pictures on disk.
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    init = Path(__file__).parents[1] / "__init__.py"
    spec = importlib.util.spec_from_file_location("activity_comfort", init)
    assert spec
    assert spec.loader
    sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules[spec.name])
    importlib.import_module("activity_comfort.worker.child").main(*sys.argv[1:])
