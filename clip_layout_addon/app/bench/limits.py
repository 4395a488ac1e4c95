"""How long the command line takes to refuse input past each limit, under a cap on memory."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from ...process.client import launch_command
from .oversized import OUT, Case, cases
from .report import Figure

PATIENCE = 60.0


@dataclass(frozen=True)
class Refusal:
    limit: str
    seconds: float  # from starting Python to its end
    refused: bool  # in words that name the limit, with nothing written, and with neither torch nor bpy loaded
    message: str


def refusal_figures() -> Iterator[Figure]:
    found = [refusal(case) for case in cases()]
    slowest, missed = max(found, key=lambda each: each.seconds), sum(not each.refused for each in found)
    yield Figure(f"Inputs past a limit that were not refused, of {len(found)}", missed, most=0)
    yield Figure(f"  the slowest refusal: {slowest.limit}", slowest.seconds, "s", most=1)


def refusal(case: Case) -> Refusal:
    with TemporaryDirectory(prefix="clip-layout-") as name:
        words = json.dumps([str(word) for word in case.command(Path(name))])
        began = time.perf_counter()
        try:
            done = subprocess.run(
                launch_command([sys.executable], "app.bench.capped"),
                input=words,
                cwd=name,
                env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # NumPy reserves address space for every core
                capture_output=True,
                text=True,
                timeout=PATIENCE,
            )
        except subprocess.TimeoutExpired:
            return Refusal(case.limit, PATIENCE, False, "It did not end")
        seconds, written = time.perf_counter() - began, (Path(name) / OUT).exists()
    message = done.stderr.strip().rpartition("\n")[2].replace(name + os.sep, "")
    named = "error: " in message and "limit" in message and case.says in message
    light = done.stdout.strip() == "[]"
    return Refusal(case.limit, seconds, done.returncode > 0 and named and light and not written, message)
