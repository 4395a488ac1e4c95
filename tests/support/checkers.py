"""The programs that exports are for. They run in the environment of .ci/checkers."""

import json
import os
import subprocess

import pytest
from helpers import ROOT

CHECKERS = os.environ.get("CHECKERS")
needs_checkers = pytest.mark.skipif(not CHECKERS, reason="needs CHECKERS=$(.ci/checkers)")


def checked(*paths):
    lines = subprocess.check_output([CHECKERS, ROOT / "scripts/check_exports.py", *paths], text=True)
    return list(map(json.loads, lines.splitlines()))
