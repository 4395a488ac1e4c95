"""clip-layout bench."""

import argparse
import json
import platform
import re
import sys
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ...domain.roomfile import read_rooms
from ...process.pool import usual_workers
from ...rules.outline import check_outlines
from ..arguments import add_device_option, positive
from ..bench.clicks import clicks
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

    from ...networks.device import cpu_unless_named
    from ..bench.limits import refusal_figures
    from ..bench.sampling import Sampling
    from ..bench.training import training_speed

    workers, screen = usual_workers(), sys.stderr if args.json else sys.stdout
    device = cpu_unless_named(args.device)
    setting = f"{platform.system()}, {workers} cores, {device}, torch {torch.__version__}"
    print(setting, file=screen, flush=True)
    parts: list[Iterator[Figure]] = []
    if {"single", "batch"} & set(args.parts):
        sampling = Sampling(rooms, 10 if args.quick else 100, args.device, workers)
        if "single" in args.parts:
            parts.append(sampling.single(compared=1 if args.quick else 3))
        if "batch" in args.parts:
            parts.append(sampling.batches(args.batch or ([1000] if args.quick else [1000, 10_000])))
    if "blender" in args.parts:
        parts.append(clicks(20 if args.quick else 200))
    if "limits" in args.parts:
        parts.append(refusal_figures())
    if "training" in args.parts:
        parts.append(training_speed(args.device, workers))
    figures = []
    for figure in (figure for part in parts for figure in part):
        print(figure, file=screen, flush=True)
        figures.append(asdict(figure) | {"met": figure.met})
    if args.json:
        print(json.dumps({"version": 1, "setting": setting, "figures": figures}, indent=2))
    return 0
