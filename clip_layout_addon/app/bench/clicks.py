"""What a click costs in Blender."""

import sys
from collections.abc import Iterator
from tempfile import TemporaryDirectory

from ...process.client import Child, launch_command
from ...process.headless import scratch_environment
from .report import Figure


def clicks(rounds: int) -> Iterator[Figure]:
    with (
        TemporaryDirectory(prefix="clip-layout-", ignore_cleanup_errors=True) as scratch,
        Child(launch_command([sys.executable], "blender.timing"), scratch_environment(scratch)) as blender,
    ):
        found = blender.call({"rounds": rounds})
    for name, key, unit, most in (
        (f"Click to last object in Blender {found['blender']}: cold", "click_cold_s", "s", 6),
        (f"  warm, median of {rounds}", "click_warm_s", "s", 1),
        ("  warm, slowest", "click_warm_slowest_s", "s", None),
        ("  the first with a prompt", "click_first_prompt_s", "s", None),
        (f"Data blocks gained in {rounds} rounds of furnish and clear", "data_block_growth", "", 0),
        ("Peak memory of the worker: without a prompt", "worker_plain_mb", "MB", 1000),
        ("  with an object of the user's", "worker_own_objects_mb", "MB", 1000),
        ("  with a prompt", "worker_prompt_mb", "MB", 2000),
        ("  with a picture too", "worker_picture_mb", "MB", 2000),
    ):
        yield Figure(name, found[key], unit, most)
