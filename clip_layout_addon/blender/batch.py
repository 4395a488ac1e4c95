"""Furnishing without a window: room files, .blend files and previews, one of each per layout."""

import argparse
import re
import sys
from collections.abc import Collection, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import bpy
from mathutils import Matrix

from ..arguments import add_choice_options, add_furnish_options, choices_of, positive
from ..errors import ClipLayoutError
from ..files import DATA, atomic, unused_folder
from ..scene.kinds import parse_room_type
from ..scene.room import Room
from ..scene.roomfile import read_rooms, write_rooms
from ..scene.schema import room_to_json
from ..worker.client import finish
from . import reading, roomlist, ui
from .actions import add_shell, lay_out
from .backend import Answer, Brief, Supply, ask
from .changes import place_all
from .pieces import to_world
from .previews import VIEWS, WIDTH, render_preview
from .reading import Target
from .shell import Shell
from .shell.openings import with_openings
from .surveying import SURFACE_TYPES, metres_per_unit
from .targets import chosen_target, named_floors

FORMATS = ("blend", "glb")
WIDTHS = (64, 8192)
SAMPLE = DATA / "sample-room.json"


Place = tuple[str, Sequence[float]]  # the name of a room's floor, and a spot in it


@dataclass(frozen=True)
class Task:
    room: Room
    place: Place | None  # None for a room from a file, which gets a floor and walls
    variant: int
    stem: str


def _some_of(known: Collection[str], what: str, typed: str) -> list[str]:
    names = [name.lstrip(".") for name in re.split(r"[\s,;]+", typed.lower()) if name not in ("", "none")]
    if unknown := set(names) - set(known):
        raise argparse.ArgumentTypeError(f"unknown {what} {min(unknown)!r}; choose from {', '.join(known)}, none")
    return list(dict.fromkeys(names))


def _formats(typed: str) -> list[str]:
    return _some_of(FORMATS, "format", typed)


def _views(typed: str) -> list[str]:
    return _some_of(VIEWS, "view", re.sub(r"[\s_-]*level", "", typed, flags=re.IGNORECASE))


def _width(typed: str) -> int:
    if not WIDTHS[0] <= positive(typed) <= WIDTHS[1]:
        raise argparse.ArgumentTypeError(f"needs {WIDTHS[0]} to {WIDTHS[1]} pixels, not {typed}")
    return int(typed)


def _pictures(stem: str, args: argparse.Namespace) -> dict[str, str]:
    """The file name of each view."""
    if args.render and not args.views:
        return {"cutaway": f"{stem}.png"}
    return {view: f"{stem}-{view}.png" for view in args.views}


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="blender -b [scene.blend] -P batch_synth.py --",
        description="Furnish the rooms of a room file, or the floors of the open scene, or else a sample room.",
    )
    parser.add_argument("--rooms", type=Path, metavar="FILE", help="a room file: .jsonl or .json")
    parser.add_argument("--out", type=Path, metavar="DIR", help="default: a new folder, clip_layout_output")
    parser.add_argument("--render", action="store_true", help="write a preview of each layout")
    parser.add_argument("--views", type=_views, default=[], help=f"render these instead: {', '.join(VIEWS)}")
    parser.add_argument("--width", type=_width, default=WIDTH, help="of a preview, in pixels (default: %(default)s)")
    parser.add_argument("--keep-shell", action="store_true", help="save the whole shell of a preview with the scene")
    parser.add_argument("--format", type=_formats, default=["blend"], help="blend (default), glb, both, or none")
    parser.add_argument("--overwrite", action="store_true", help="replace files of the same name in --out")
    add_furnish_options(parser)
    add_choice_options(parser)
    return parser


def _print_download(status: str) -> None:
    if status.startswith("Downloading"):
        print(status, flush=True)


def _rooms(args: argparse.Namespace) -> Iterator[tuple[Room, Place | None]]:
    if args.rooms or not bpy.data.filepath:
        yield from ((room, None) for room in read_rooms(args.rooms or SAMPLE))
        return
    floors = named_floors([obj for obj in bpy.context.view_layer.objects if obj.visible_get()])
    selected = any(obj.type in SURFACE_TYPES for obj in bpy.context.view_layer.objects.selected)
    targets: list[Target | None] = [*map(Target, floors)] or [chosen_target(bpy.context) if selected else None]
    seen = []
    for target in targets:
        rooms, notes = finish(reading.read_rooms(bpy.context, target))
        for note in notes:
            print(f"note: {note}")
        for n, found in enumerate(rooms, start=1):
            if (where := (found.room.floor, found.room.to_world)) not in seen:
                seen.append(where)
                floor = target.floor if target and target.floor else found.floor
                room = replace(
                    found.room, id=floor.name + f" {n}" * (len(rooms) > 1), room_type=roomlist.type_of(found)
                )
                yield room, (floor.name, found.spot)
    if not seen:
        raise ClipLayoutError("No room was found in the scene")


def _tasks(args: argparse.Namespace) -> list[Task]:
    """File names are numbered and keep only plain characters, so no id can clash or lead out of the folder."""
    room_type = parse_room_type(args.room_type) if args.room_type is not None else None
    tasks: list[Task] = []
    for room, place in _rooms(args):
        name = re.sub(r"[^\w-]+", "_", str(room.id))[:40]
        typed = replace(room, room_type=room_type or room.room_type)
        for variant in range(args.count):
            tasks.append(Task(typed, place, variant, f"{len(tasks) + 1:04}-{name}"))
    return tasks


def _output_folder(args: argparse.Namespace, tasks: list[Task]) -> Path:
    if args.out is None:
        return unused_folder("clip_layout_output")
    scenes = [f"{task.stem}.{suffix}" for task in tasks for suffix in args.format]
    for name in ["rooms.jsonl", *scenes, *(name for task in tasks for name in _pictures(task.stem, args).values())]:
        if (args.out / name).exists() and not args.overwrite:
            raise ClipLayoutError(f"{args.out / name} exists already. Name another --out, or pass --overwrite")
    return args.out.resolve()


def _write_scene(task: Task, answer: Answer, scene_file: str, out: Path, args: argparse.Namespace) -> None:
    room = answer.room
    if scene_file:
        bpy.ops.wm.open_mainfile(filepath=scene_file)
    else:
        bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
        bpy.context.scene.unit_settings.scale_length = 1 / to_world(room).median_scale
    scene, seed = bpy.context.scene, args.seed + task.variant
    if task.place:
        floor, spots, before = scene.objects[task.place[0]], [task.place[1]], task.room
    else:
        units = [list(row) for row in Matrix.Scale(1 / metres_per_unit(scene), 4)]
        room = replace(room, to_world=room.to_world or units)
        shell = Shell(with_openings(room) if args.keep_shell else room, seed)
        floor, spots, before = shell.add_floor(scene.collection), [], replace(room, objects=[])
        shell.add_walls(scene.collection)
        if args.keep_shell:
            shell.add_ceiling(scene.collection)
    finish(place_all(floor, room, room.objects[len(before.objects) :], answer.assets))
    target = Target(floor, spots)
    if args.keep_shell and task.place and not finish(reading.read_room(bpy.context, target, purpose="")).walled:
        finish(add_shell(bpy.context, target, seed))
    if "blend" in args.format:
        with atomic(out / f"{task.stem}.blend") as partial:
            bpy.ops.wm.save_as_mainfile(filepath=str(partial), copy=True, compress=True)
    if "glb" in args.format:
        with atomic(out / f"{task.stem}.glb") as partial:
            bpy.ops.export_scene.gltf(filepath=str(partial), export_extras=True, export_apply=True)
    if names := _pictures(task.stem, args):
        pngs = finish(render_preview(bpy.context, target, list(names), seed, args.width))
        for name, png in zip(names.values(), pngs, strict=True):
            with atomic(out / name) as partial:
                partial.write_bytes(png)


def _run(args: argparse.Namespace) -> int:
    scene_file = bpy.data.filepath
    supply = Supply(args.library, choices_of(args), args.model)
    brief = Brief(
        args.prompt,
        args.seed,
        args.fullness,
        args.picture and str(Path(args.picture).expanduser().resolve()),
        description=args.describe,
    )
    tasks = _tasks(args)
    out = _output_folder(args, tasks)
    rooms = [room_to_json(task.room) for task in tasks if task.variant == 0]
    finish(ask("Checking", "check", rooms=rooms, brief=asdict(brief), supply=asdict(supply)), _print_download)
    layouts, failures = [], 0
    try:
        for task in tasks:
            try:
                answer = finish(lay_out(task.room, supply, brief, task.variant))
                layouts.append(replace(answer.room, made_with=(answer.room.made_with or {}) | {"files": task.stem}))
                if args.format or _pictures(task.stem, args):
                    _write_scene(task, answer, scene_file, out, args)
                print(f"{task.stem}: {len(answer.room.objects)} objects", *answer.notes, sep=". ", flush=True)
            except (ClipLayoutError, RuntimeError) as error:  # Blender's operators raise RuntimeError
                print(f"error: {task.room.id}: {error}", file=sys.stderr)
                failures += 1
    finally:
        if layouts:
            write_rooms(out / "rooms.jsonl", layouts)
            print(f"Wrote {len(tasks) - failures} of {len(tasks)} layouts to {out}")
    return 1 if failures else 0


def main(argv: list[str]) -> int:
    if not bpy.app.background:
        raise ClipLayoutError("The batch script closes the open file. Run it with blender -b")
    ui.register_if_absent()
    try:
        return _run(_parser().parse_args(argv or ["--render"]))
    except (ClipLayoutError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
