"""The waits that users feel most, in this checkout and in another, such as the last release. It prints Markdown.

python benchmarks/side_by_side.py OTHER [--rows click,flat] [--rounds N] [--only this|other] [--processor]

The two take turns, each in new processes with nothing cached. Each is copied first, so neither folder is changed.
"""

import argparse
import compileall
import json
import math
import shutil
import sys
import tomllib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import trimesh

from clip_layout_addon.app.bench.report import markdown_head, markdown_row, rounded
from clip_layout_addon.app.bench.sessions import Blender, run_program
from clip_layout_addon.app.bench.usage import Usage

ROOT = Path(__file__).resolve().parent.parent
LISTED, FREE = "dark wood", "a captain's cabin on an old steamer"  # a prompt of listed words, and one that needs CLIP
OLD_TYPES = ("bedroom", "living_room", "dining_room", "living_dining")  # those that every release furnishes
BEDROOM = {  # the corners of each box, in metres
    "Floor": ((-2.4, -2, -0.01), (2.4, 2, 0)),
    "Door": ((-2.05, -2.08, 0), (-1.15, -2.02, 2.05)),
    "Window": ((0.2, -2.08, 0.9), (1.8, -2.02, 2.1)),
}

Timings = Iterator[tuple[str, Usage]]


@dataclass(frozen=True)
class Trial:
    checkout: Path
    shared: Path
    scratch: Path
    tab_seconds: int

    def blender(self, scene: Path) -> Blender:
        blender = Blender(self.scratch, self.checkout / "clip_layout_addon")
        blender.open(scene)
        return blender

    def bedroom(self) -> Blender:
        boxes = {name: trimesh.creation.box(bounds=corners) for name, corners in BEDROOM.items()}
        y_up = trimesh.transformations.rotation_matrix(-math.pi / 2, (1, 0, 0))
        trimesh.Scene(boxes).apply_transform(y_up).export(scene := self.scratch / "bedroom.glb")
        blender = self.blender(scene)
        blender.do("select", name="Floor")
        return blender


def first_click(trial: Trial, prompt: str, in_an_open_tab: bool = False) -> Timings:
    with trial.bedroom() as blender:
        name = f'The first click, with "{prompt}"'
        if in_an_open_tab:
            name = f"{name}, {trial.tab_seconds} s after the tab opened"
            yield "", Usage(**blender.do("open_tab", seconds=trial.tab_seconds))
        yield name, blender.press("furnish_room", room_type="bedroom", prompt=prompt, seed=1)
        if in_an_open_tab:
            yield "The next click", blender.press("furnish_room", room_type="bedroom", prompt=prompt, seed=2)
            for operator in ("shuffle", "rearrange", "restyle", "add_piece", "clear"):
                yield "", blender.press(operator)


def furnish_flat(trial: Trial) -> Timings:
    with trial.blender(trial.shared / "scenes/Studio.obj") as blender:
        yield "Furnish Flat on the furnished `Studio.obj`, the first time", blender.press("furnish_flat")


def index(trial: Trial) -> Timings:
    entry = tomllib.loads((trial.checkout / "pyproject.toml").read_text())["project"]["scripts"]["clip-layout"]
    module, function = entry.split(":")
    code = f"import sys; sys.path.insert(0, {str(trial.checkout)!r}); import {module}; sys.exit({module}.{function}())"
    command = [sys.executable, "-c", code, "library", "add", str(trial.shared / "furniture"), "--out", "library"]
    yield "Indexing `furniture`", run_program(command, trial.scratch)


def batch(trial: Trial) -> Timings:
    lines = (trial.shared / "rooms/flats.jsonl").read_text().splitlines()
    rooms = [line for line in lines if json.loads(line).get("room_type") in OLD_TYPES]
    (trial.scratch / "six.jsonl").write_text("\n".join(rooms[:: len(rooms) // 6][:6]))
    options = ["--rooms", "six.jsonl", "--format", "glb", "--view-count", "4", "--width", "256", "--out", "set"]
    command = [sys.executable, str(trial.checkout / "scripts/batch_synth.py"), *options]
    yield "Six rooms with a GLB and four views of 256 px", run_program(command, trial.scratch)


# A timing without a name counts only towards the longest freeze.
ROWS: dict[str, Callable[[Trial], Timings]] = {
    "click": partial(first_click, prompt=LISTED),
    "clip": partial(first_click, prompt=FREE),
    "tab": partial(first_click, prompt=FREE, in_an_open_tab=True),
    "flat": furnish_flat,
    "index": index,
    "batch": batch,
}


def copied(checkout: Path, copy: Path) -> Path:
    """Compiled, as an installed one is."""
    for folder in ("clip_layout_addon", "scripts"):
        shutil.copytree(checkout / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ("pyproject.toml", "blender_manifest.toml"):
        shutil.copy(checkout / file, copy)
    compileall.compile_dir(copy, quiet=1)
    return copy


def line(name: str, seconds: list[float]) -> str:
    ratio = [f"{seconds[0] / seconds[1]:.2f}"] if len(seconds) == 2 else []
    return markdown_row(name, *(f"{rounded(each)} s" for each in seconds), *ratio)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("other", type=Path, metavar="OTHER")
    parser.add_argument("--rows", type=lambda typed: typed.split(","), default=list(ROWS), help=",".join(ROWS))
    parser.add_argument("--rounds", type=int, default=1, help="the table has the median")
    parser.add_argument("--only", choices=["this", "other"])
    parser.add_argument("--processor", action="store_true", help="processor time, for a busy machine")
    parser.add_argument("--tab-seconds", type=int, default=6, metavar="S", help="for the row tab")
    parser.add_argument("--shared", type=Path, default=ROOT.parent / "shared", metavar="DIR")
    args = parser.parse_args()
    if unknown := set(args.rows) - set(ROWS):
        parser.error(f"--rows has no {', '.join(unknown)}")
    sides = {side: path for side, path in (("other", args.other), ("this", ROOT)) if args.only in (None, side)}
    wait, freeze = ("processor_seconds", "freeze_processor_seconds") if args.processor else ("seconds", "freeze")
    waits: dict[str, dict[str, list[float]]] = {}
    freezes = {side: [0.0] * args.rounds for side in sides}
    with TemporaryDirectory(prefix="clip-layout-") as folder:
        copies = {side: copied(path, Path(folder, side)) for side, path in sides.items()}
        for n, row in ((n, row) for n in range(args.rounds) for row in args.rows):
            for side in sorted(sides, reverse=n % 2 == 1):
                with TemporaryDirectory(dir=folder) as scratch:
                    trial = Trial(copies[side], args.shared.resolve(), Path(scratch), args.tab_seconds)
                    for name, usage in ROWS[row](trial):
                        print(side, row, usage, file=sys.stderr, flush=True)
                        freezes[side][n] = max(freezes[side][n], getattr(usage, freeze) or 0)
                        if name:
                            waits.setdefault(name, {each: [] for each in sides})[side].append(getattr(usage, wait))
    if any(map(any, freezes.values())):
        waits["The longest freeze of the window, in these and five more buttons"] = freezes
    titles = [{"other": "The release", "this": "Now"}[side] for side in sides]
    print(markdown_head("Wait", *titles, *([] if args.only else ["Times as fast"])))
    for name, found in waits.items():
        print(line(name, [median(seconds) for seconds in found.values()]))


if __name__ == "__main__":
    main()
