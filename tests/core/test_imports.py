"""What Home Assistant loads of the core stays light."""

import subprocess
import sys

HUB_SIDE = ("control.room", "control.governor", "worker.backbone", "worker.process")
HEAVY = {"onnxruntime", "ncnn", "safetensors", "scipy"}


def test_the_hubs_side_imports_no_engine():
    imports = "; ".join(f"import activity_comfort.{name}" for name in HUB_SIDE)
    code = f"import sys; {imports}; print(bool({HEAVY} & sys.modules.keys()))"

    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
