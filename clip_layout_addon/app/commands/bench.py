"""clip-layout bench."""

import argparse
import json
import platform
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ...domain.errors import ClipLayoutError
from ...domain.roomfile import read_rooms
from ...process.client import launch_command
from ...process.headless import headless_environment
from ...process.pool import usual_workers
from ...rules.outline import check_outlines
from ..arguments import add_device_option, positive
from ..bench.report import Figure

PARTS = ("single", "batch", "blender", "limits", "training")


def add_commands(commands: Any) -> None:
    bench = commands.add_parser("bench", help="measure speed and memory on this computer")
    bench.set_defaults(run=_bench)
    bench.add_argument("--parts", type=_parts, default=PARTS, metavar="PART,…", help=f"default: {','.join(PARTS)}")
    bench.add_argument("--rooms", type=Path, metavar="FILE", help="a room file (default: generated bedrooms)")
    bench.add_argument(
        "--batch", type=positive, action="append", metavar="N", help="a size; may be repeated (default: 1000, 10000)"
    )
    bench.add_argument("--quick", action="store_true", help="a batch of 1,000 only, and a tenth of all else")
    bench.add_argument("--json", action="store_true", help="print the figures as JSON, at the end")
    add_device_option(bench)


def _parts(typed: str) -> list[str]:
    parts = re.findall(r"[^\s,;]+", typed.lower())
    if not parts or set(parts) - set(PARTS):
        raise argparse.ArgumentTypeError(f"needs some of {', '.join(PARTS)}, not {typed!r}")
    return parts


def _bench(args: argparse.Namespace) -> int:
    rooms = read_rooms(args.rooms, lambda note: print(f"note: {note}", file=sys.stderr)) if args.rooms else []
    check_outlines(rooms)
    import torch

    from ...networks.device import pick_device
    from ..bench.sampling import Sampling
    from ..bench.training import training_speed

    workers, screen = usual_workers(), sys.stderr if args.json else sys.stdout
    device = pick_device(args.device, sampling=True)
    setting = f"{platform.system()}, {workers} cores, {device}, torch {torch.__version__}"
    print(setting, file=screen, flush=True)
    parts: list[Iterator[Figure]] = []
    if {"single", "batch"} & set(args.parts):
        sampling = Sampling(rooms, 10 if args.quick else 100, args.device, workers)
        sizes = args.batch or [1000, 10_000][: 2 - args.quick]
        parts += [sampling.single(compared=1 if args.quick else 3)] * ("single" in args.parts)
        parts += [sampling.batches(sizes)] * ("batch" in args.parts)
    parts += [_in_blender(20 if args.quick else 200)] * ("blender" in args.parts)
    parts += [_refusals()] * ("limits" in args.parts)
    parts += [training_speed(args.device, workers)] * ("training" in args.parts)
    figures = []
    for figure in (figure for part in parts for figure in part):
        print(figure, file=screen, flush=True)
        figures.append(asdict(figure) | {"met": figure.met})
    if args.json:
        print(json.dumps({"version": 1, "setting": setting, "figures": figures}, indent=2))
    return 0


def _in_blender(rounds: int) -> Iterator[Figure]:
    with TemporaryDirectory(prefix="clip-layout-") as profile:
        command = launch_command([sys.executable], "blender.timing", str(rounds))
        done = subprocess.run(command, env=headless_environment(profile), capture_output=True, text=True)
    if not (lines := [line for line in done.stdout.splitlines() if line.startswith("{")]):
        raise ClipLayoutError(f"Blender could not be measured: {done.stderr.strip().rpartition(chr(10))[2]}")
    found = json.loads(lines[-1])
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


def _refusals() -> Iterator[Figure]:
    from ..bench.limits import refusals

    found = refusals()
    slowest = max(found, key=lambda refusal: refusal.seconds)
    yield Figure(
        f"Inputs past a limit that were not refused, of {len(found)}", sum(not r.refused for r in found), most=0
    )
    yield Figure(f"  the slowest refusal: {slowest.limit}", slowest.seconds, "s", most=1)
