"""Running batch jobs and reading what they write."""

import json
import runpy

from helpers import ROOT

from clip_layout_addon.blender.export import main

SCRIPT = ROOT / "scripts/batch_synth.py"
_FAULTS = runpy.run_path(str(ROOT / "benchmarks/batch_faults.py"))
differences, overshoots, run_with_kills = (_FAULTS[name] for name in ("differences", "overshoots", "run_with_kills"))
normal_errors = _FAULTS["normal_errors"]


def batch(*options):
    """In this process, whose one worker then serves all tests."""
    return main([*map(str, options), *([] if "--ray" in options else ["--workers", "1"])])


def read_json(path):
    return json.loads(path.read_text())


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())
