"""Exports of furnished rooms of every type: what the checkers say, how they look again, and whether they stand still.

python benchmarks/exports.py look|simulate [--rooms N] [--seed N] [--keep DIR]

Times are processor time, from the room to the published file.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from collections.abc import Iterable
from contextlib import redirect_stdout
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import bpy
import numpy as np
from PIL import Image

from clip_layout_addon import Brief, Furnisher, Room, write_rooms
from clip_layout_addon.blender import ui
from clip_layout_addon.blender.build.materials import shader_node
from clip_layout_addon.blender.export.exports import build_scene, entries_of
from clip_layout_addon.blender.export.service import export
from clip_layout_addon.blender.render.camera import Camera
from clip_layout_addon.blender.render.eye_level import framings
from clip_layout_addon.blender.render.studio import render
from clip_layout_addon.domain.room_types import ROOM_TYPES
from clip_layout_addon.domain.schema import room_to_json
from clip_layout_addon.process.pipes import Json
from clip_layout_addon.training.designer.recipes import random_plan

ROOT = Path(__file__).resolve().parent.parent
CAMERA, SAMPLES, BLOCK = Camera(192), 8, 4  # pictures are compared in blocks, which evens their noise out
IMPORTERS = {".glb": bpy.ops.import_scene.gltf, ".usdz": bpy.ops.wm.usd_import}


def furnished(count: int, seed: int) -> list[Room]:
    types = enumerate(islice(cycle(ROOM_TYPES), 2 * count))
    plans = (replace(random_plan(Random(f"exports {seed} {n}"), name), id=f"{n + 1}-{name}") for n, name in types)
    results = Furnisher(device="cpu").furnish_many(plans, Brief(seed=seed))
    return list(islice((result.room for result in results if not isinstance(result, Exception)), count))


def exported(room: Room, path: Path) -> float:
    began, layout = time.process_time(), {"rooms": [room_to_json(room)], "assets": {}, "ceiling": False}
    with TemporaryDirectory(dir=path.parent) as partial, redirect_stdout(None):
        export(str(path), partial, {}, overwrite=True, layout=layout)
    return time.process_time() - began


def checked(paths: Iterable[Path]) -> list[Json]:
    python = os.environ.get("CHECKERS") or subprocess.check_output(ROOT / ".ci/checkers", text=True).strip()
    lines = subprocess.check_output([python, ROOT / "scripts/check_exports.py", *paths], text=True)
    return list(map(json.loads, lines.splitlines()))


def picture(room: Room, path: Path) -> np.ndarray:
    """Of the open scene, by its own lamps and a grey sky."""
    scene, (framing,) = bpy.context.scene, framings(room, [CAMERA])
    scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", SAMPLES, False
    scene.render.resolution_x, scene.render.resolution_y = CAMERA.resolution
    scene.view_settings.view_transform, scene.cycles.max_bounces = "Standard", 2
    scene.world = bpy.data.worlds.new("Sky")
    shader_node(scene.world, "BACKGROUND").inputs["Color"].default_value = (1.5, 1.5, 1.5, 1)
    scene.camera = bpy.data.objects.new("Camera", bpy.data.cameras.new("Camera"))
    scene.collection.objects.link(scene.camera)
    scene.camera.matrix_world, scene.camera.data.lens, scene.camera.data.shift_y = vars(framing).values()
    render(scene, path)
    return np.array(Image.open(path).convert("RGB").reduce(BLOCK), float)


def spread(values: list[float], unit: str) -> str:
    return f"median {np.median(values):.2f}{unit}, from {min(values):.2f} to {max(values):.2f}"


def look(rooms: list[Room], folder: Path) -> list[str]:
    lines, originals = [], []
    for room in rooms:
        build_scene(entries_of([{"room": room_to_json(room)}]), {}, to_keep=False)
        originals.append(picture(room, folder / f"{room.id}.png"))
    for suffix, importer in IMPORTERS.items():
        paths, seconds, differences = [folder / f"{room.id}{suffix}" for room in rooms], [], []
        for room, path, original in zip(rooms, paths, originals, strict=True):
            seconds.append(exported(room, path))
            importer(filepath=str(path))
            differences.append(np.abs(picture(room, Path(f"{path}.png")) - original).mean())
        reports = checked(paths)
        errors, warnings = ({text for report in reports for text in report[key]} for key in ("errors", "warnings"))
        lines.append(f"{suffix}: errors {sorted(errors)}, warnings {sorted(warnings)}; {spread(seconds, ' s')}")
        lines.append(f"  Imported again, the mean difference of 255: {spread(differences, '')}")
    return lines


def simulate(rooms: list[Room], folder: Path) -> list[str]:
    paths = [folder / f"{room.id}.xml" for room in rooms]
    seconds, reports = list(map(exported, rooms, paths)), checked(paths)
    loose, restless = (sum(len(report[key]) for report in reports) for key in ("masses", "restless"))
    lines = [
        f"{each['file']}: {each['restless']} {each['errors']}" for each in reports if each["restless"] or each["errors"]
    ]
    as_written, awake = ([report["times_real_time"][n] for report in reports if report["masses"]] for n in (0, 1))
    return [
        *lines,
        f"{loose - restless} of {loose} loose objects stay put: {1 - restless / loose:.2%}",
        f"Speed against real time: {spread(as_written, '×')}. With nothing asleep: {spread(awake, '×')}",
        f"Export: {spread(seconds, ' s')}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", choices=["look", "simulate"])
    parser.add_argument("--rooms", type=int)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave the rooms, exports and pictures here")
    args = parser.parse_args()
    study, count = (look, 20) if args.study == "look" else (simulate, 50)
    ui.register()
    with TemporaryDirectory(prefix="clip-layout-") as scratch:
        (folder := args.keep or Path(scratch)).mkdir(parents=True, exist_ok=True)
        write_rooms(folder / "rooms.jsonl", rooms := furnished(args.rooms or count, args.seed))
        sizes = [float(len(room.objects)) for room in rooms]
        print(f"{len(rooms)} rooms, {spread(sizes, ' objects')}", *study(rooms, folder), sep="\n", file=sys.stderr)
    os._exit(0)  # bpy would hang, after sharing its process with torch and the glTF exporter


if __name__ == "__main__":
    main()
