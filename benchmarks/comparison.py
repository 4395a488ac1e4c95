"""CLIP-Layout against ATISS, SceneFormer and the default model, each trained from nothing on the same bedrooms.

All that it makes stays in DIR. After a stop the same command goes on.
"""

import argparse
import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from bedroom_sets import bedrooms, index_library, of_one_set

from clip_layout_addon.domain.brief import Brief
from clip_layout_addon.domain.roomfile import read_rooms, write_rooms
from clip_layout_addon.evaluation.journal import UNFINISHED
from clip_layout_addon.evaluation.study import REFERENCE, RESULTS
from clip_layout_addon.evaluation.table import Figures, table
from clip_layout_addon.library.index import INDEX_FILE, read_index
from clip_layout_addon.process.pool import cores
from clip_layout_addon.sampling.engine import Engine

SPLITS = {"test": range(160), "validation": range(160, 460), "train": range(460, 10_460)}
PRESETS = ("default", "paper", "atiss", "sceneformer")
STEPS = 12_000
BATCH = 32  # rooms of the usual length, which makes 64 of these short ones
CLIP_LAYOUT = "from clip_layout_addon.app.cli import main; raise SystemExit(main())"
TIMED = 30  # rooms
ONE_SET = "Assets of one set"


@dataclass(frozen=True)
class Run:
    preset: str
    steps: int
    small: bool = True
    seed: int = 0

    @classmethod
    def parse(cls, typed: str) -> "Run":
        preset, steps, *rest = typed.split(":")
        return cls(preset, int(steps), "published" not in rest, next(map(int, filter(str.isdigit, rest)), 0))

    @property
    def name(self) -> str:
        return f"{self.preset}-{self.steps}{'' if self.small else '-published'}{f'-{self.seed}' if self.seed else ''}"


def command(log: Path, *arguments: object) -> None:
    with log.open("a") as file:
        line = [sys.executable, "-c", CLIP_LAYOUT, *map(str, arguments)]
        subprocess.run(line, stdout=file, stderr=file, check=True, env=os.environ | {"OMP_NUM_THREADS": "1"})


def prepare(folder: Path, packs: Path) -> None:
    if not (folder / "library" / INDEX_FILE).exists():
        index_library(packs, folder / "library")
    assets = {asset.id: asset for asset in read_index(folder / "library").assets}
    for split, seeds in SPLITS.items():
        if not (path := folder / f"{split}.jsonl").exists():
            write_rooms(path, bedrooms(seeds, assets))


def measure(run: Run, folder: Path, device: str, seeds: int) -> None:
    weights, results, log = folder / f"{run.name}.safetensors", folder / run.name, folder / f"{run.name}.log"
    library = "--library", folder / "library"
    if not weights.exists():
        data = folder / "train.jsonl", "--validation", folder / "validation.jsonl", *library
        budget = "--steps", run.steps, "--batch", BATCH, "--seed", run.seed
        network = "--preset", run.preset, *(["--small"] if run.small else [])
        command(log, "train", *data, *budget, *network, "--device", device, "--out", weights)
    if not results.exists() or (results / UNFINISHED).exists():
        options = "--training", folder / "train.jsonl", "--seeds", seeds, "--pictured", 0, "--described", 0
        command(log, "evaluate", folder / "test.jsonl", "--model", weights, *library, *options, "--out", results)


def figures_of(runs: list[Run], folder: Path) -> dict[str, Figures]:
    columns: dict[str, Figures] = {}
    for run in runs:
        stored = RESULTS.read(folder / run.name / "results.json")["figures"]
        raw = read_rooms(folder / run.name / f"1-{run.name}-raw.jsonl")
        columns[run.name] = stored[run.name] | {ONE_SET: [of_one_set(raw)]}
    return columns | {REFERENCE: stored[REFERENCE] | {ONE_SET: [of_one_set(read_rooms(folder / "test.jsonl"))]}}


def seconds_for_a_room(run: Run, folder: Path, raw: bool) -> float:
    """Of one core, from an empty floor, one room at a time."""
    engine = Engine(str(folder / f"{run.name}.safetensors"), [str(folder / "library")])
    first, *rooms = (replace(room, objects=[]) for room in read_rooms(folder / "test.jsonl")[: 1 + TIMED])
    engine.furnish(first, Brief(raw=raw))
    start = time.process_time()
    for room in rooms:
        engine.furnish(room, Brief(raw=raw))
    return (time.process_time() - start) / TIMED


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("folder", type=Path, metavar="DIR")
    add("runs", nargs="*", type=Run.parse, metavar="PRESET:STEPS[:published][:SEED]", help=f"default: each for {STEPS}")
    add("--packs", type=Path, default=Path("/usr/share/sweethome3d/furniture"), help="the folder of the .sh3f files")
    add("--device", default="cpu", help="for training")
    add("--seeds", type=int, default=5, help="of sampling")
    args = parser.parse_args()
    runs = args.runs or [Run(preset, STEPS) for preset in PRESETS]
    prepare(args.folder, args.packs)
    with ThreadPoolExecutor(cores()) as pool:
        list(pool.map(lambda run: measure(run, args.folder, args.device, args.seeds), runs))
    print(table(figures_of(runs, args.folder)))
    for run in runs:
        last = re.findall(r"validation loss on .*", (args.folder / f"{run.name}.log").read_text())[-1]
        print(f"{run.name}: {last}")
        if (args.folder / f"{run.name}.safetensors").exists():
            raw, vetoed = (1000 * seconds_for_a_room(run, args.folder, raw) for raw in (True, False))
            print(f"{run.name}: a room takes {raw:.0f} ms raw, and {vetoed:.0f} ms with the vetoes")


if __name__ == "__main__":
    main()
