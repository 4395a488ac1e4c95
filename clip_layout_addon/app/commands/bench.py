"""clip-layout bench."""

import argparse
import json
import platform
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any, TextIO

from ...domain.errors import ClipLayoutError
from ...domain.room import Room
from ...domain.roomfile import read_rooms
from ...process.pool import usual_workers
from ...rules.outline import check_outlines
from ..arguments import add_device_option, positive
from ..bench.clicks import clicks
from ..bench.report import Figure
from ..bench.sessions import OPENERS
from ..bench.waits import FEATURES, WAITS, WAYS, Wait

PARTS = ("single", "batch", "blender", "limits", "training", "waits")
BESIDE = "sceneformer"  # the bundled model that ours is always timed beside
SCALES = (1, 10)


def add_commands(commands: Any) -> None:
    bench = commands.add_parser("bench")
    bench.set_defaults(run=_bench)
    for option, names in (("parts", PARTS), ("features", FEATURES), ("ways", WAYS)):
        listed = ",".join(names).replace(" ", "-")
        bench.add_argument(f"--{option}", type=partial(_some_of, names), metavar="NAME,…", help=f"default: {listed}")
    bench.add_argument("--rooms", type=Path, metavar="FILE", help="a room file (default: generated bedrooms)")
    bench.add_argument("--scene", type=Path, metavar="FILE", help="the large scene of the waits (default: ten flats)")
    bench.add_argument("--drawing", type=Path, metavar="FILE", help="their large DXF drawing")
    bench.add_argument("--furniture", type=Path, metavar="DIR", help="their large folder of models to index")
    bench.add_argument(
        "--model", dest="models", action="append", default=[], metavar="FILE", help="also time this; may be repeated"
    )
    bench.add_argument(
        "--batch", type=positive, action="append", metavar="N", help="a size; may be repeated (default: 1000, 10000)"
    )
    bench.add_argument(
        "--quick", action="store_true", help="one usual wait of each feature, a batch of 1,000, and a tenth of all else"
    )
    bench.add_argument("--json", action="store_true", help="print the figures as JSON, at the end")
    add_device_option(bench)


def _some_of(names: Sequence[str], typed: str) -> list[str]:
    chosen = [name.replace("-", " ") for name in re.findall(r"[^\s,;]+", typed.lower())]
    if not chosen or set(chosen) - set(names):
        listed = ", ".join(name.replace(" ", "-") for name in names)
        raise argparse.ArgumentTypeError(f"needs some of {listed}, not {typed!r}")
    return chosen


def _bench(args: argparse.Namespace) -> int:
    rooms = read_rooms(args.rooms, lambda note: print(f"note: {note}", file=sys.stderr)) if args.rooms else []
    check_outlines(rooms)
    parts = args.parts or (["waits"] if args.features or args.ways else PARTS)
    waits, given = _chosen_waits(args), _given_inputs(args)
    import torch

    from ...networks.checkpoint import checkpoint_path
    from ...networks.device import cpu_unless_named

    _require(map(checkpoint_path, args.models))
    screen = sys.stderr if args.json else sys.stdout
    setting = (
        f"{platform.system()}, {usual_workers()} cores, {cpu_unless_named(args.device)}, torch {torch.__version__}"
    )
    print(setting, file=screen, flush=True)
    report: dict[str, Any] = {"version": 1, "setting": setting, "figures": []}
    for figure in _figures(args, parts, rooms):
        print(figure, file=screen, flush=True)
        report["figures"].append(asdict(figure) | {"met": figure.met})
    timings = (
        _time(waits, SCALES[:1] if args.quick and not given else SCALES, given, screen) if "waits" in parts else []
    )
    if timings:
        report["waits"] = {"version": 1, "rows": timings}
    if args.json:
        print(json.dumps(report, indent=2))
    return 1 if any(timing["error"] for timing in timings) else 0


def _chosen_waits(args: argparse.Namespace) -> list[Wait]:
    waits = [wait for wait in WAITS if wait.feature in (args.features or FEATURES) and wait.way in (args.ways or WAYS)]
    if not waits:
        raise ClipLayoutError("None of these features is called in these ways")
    if args.quick:
        return [wait for wait in waits if wait is next(other for other in waits if other.feature == wait.feature)]
    return waits


def _given_inputs(args: argparse.Namespace) -> dict[str, Path]:
    named = {"scene": args.scene, "drawing": args.drawing, "models": args.furniture}
    given = {name: path.expanduser().absolute() for name, path in named.items() if path}
    _require(given.values())
    if args.scene and args.scene.suffix.lower() not in OPENERS:
        raise ClipLayoutError(f"The name of a scene ends in one of {', '.join(OPENERS)}")
    return given


def _require(paths: Iterable[Path]) -> None:
    if missing := [path for path in paths if not path.exists()]:
        raise ClipLayoutError(f"{missing[0]} does not exist")


def _figures(args: argparse.Namespace, parts: Sequence[str], rooms: list[Room]) -> Iterator[Figure]:
    from ..bench.limits import refusal_figures
    from ..bench.sampling import Sampling
    from ..bench.training import training_speed

    if {"single", "batch"} & set(parts):
        sampling = Sampling(rooms, 10 if args.quick else 100, args.device, usual_workers())
        if "single" in parts:
            yield from sampling.single(3 if args.quick else 10, list(dict.fromkeys([BESIDE, *args.models])))
        if "batch" in parts:
            yield from sampling.batches(args.batch or ([1000] if args.quick else [1000, 10_000]))
    if "blender" in parts:
        yield from clicks(20 if args.quick else 200)
    if "limits" in parts:
        yield from refusal_figures()
    if "training" in parts:
        yield from training_speed(args.device, usual_workers())


def _time(waits: list[Wait], scales: Sequence[int], given: dict[str, Path], screen: TextIO) -> list[dict[str, Any]]:
    from ..bench.running import HEAD, time_waits

    print(f"\n{HEAD}", file=screen, flush=True)
    timings = []
    for timing in time_waits(waits, scales, given):
        print(timing, file=screen, flush=True)
        timings.append(timing)
    for timing in timings:
        if timing.error:
            print(f"error: {timing.feature}, {timing.way}: {timing.error}", file=sys.stderr)
    return list(map(asdict, timings))
