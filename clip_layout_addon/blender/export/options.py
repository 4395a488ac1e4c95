"""The batch script's command line."""

import argparse
import re
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ...app.arguments import add_choice_options, add_device_option, add_furnish_options, positive
from ...app.exporting import TRIANGLES
from ...batch.folder import MOST_SHARDS
from ...batch.outputs import PASSES, SUFFIXES, USUAL_PASSES, Outputs
from ...batch.tasks import Shard
from ..render import MOST_VIEWS, PIXELS, VIEWS
from ..render.camera import Camera
from ..render.lights import LIGHTS, RANDOM, USUAL_LIGHT
from ..render.quality import QUALITIES, USUAL_QUALITY

LENSES, EYE_HEIGHTS, PITCHES = (8, 200), (0.2, 10), (-80, 80)
MOST_WORKERS, MOST_GENERATED = 10_000, 9_999_999
_BRIEF = ("room_type", "prompt", "describe", "picture", "art", "fullness", "count", "candidates", "seed")
_SUPPLY = ("model", "use", "never", "tag", "only")
_ALIASES = {"usdz": "usd", "xml": "mjcf", "mujoco": "mjcf", "masks": "mask", "normals": "normal", "box": "boxes"}


def _some_of(known: Collection[str], what: str) -> Callable[[str], list[str]]:
    def parse(typed: str) -> list[str]:
        words = re.split(r"[\s,;]+", re.sub(r"[\s_-]*level", "", typed.lower()))
        names = {_ALIASES.get(name := word.lstrip("."), name) for word in words if word not in ("", "none")}
        if unknown := names - set(known):
            raise argparse.ArgumentTypeError(f"unknown {what} {min(unknown)!r}; choose from {', '.join(known)}, none")
        return [name for name in known if name in names]

    return parse


def _word(typed: str) -> str:
    return typed.strip().lower()


def _whole(least: int, most: int, unit: str) -> Callable[[str], int]:
    def parse(typed: str) -> int:
        if not least <= positive(typed) <= most:
            raise argparse.ArgumentTypeError(f"needs {least} to {most} {unit}, not {typed}")
        return int(typed)

    return parse


def _of_the_camera(least: float, most: float, unit: str) -> Callable[[str], float | str]:
    def parse(typed: str) -> float | str:
        if _word(typed) == RANDOM:
            return RANDOM
        with suppress(ValueError):
            if least <= (value := float(typed.strip().lower().removesuffix(unit).replace(",", "."))) <= most:
                return value
        raise argparse.ArgumentTypeError(f"needs {least:g} to {most:g} {unit} or {RANDOM}, not {typed!r}")

    return parse


def _shard(typed: str) -> Shard:
    """0 is the last, so that an array of tasks may count from 0 or from 1."""
    match = re.fullmatch(r"\s*(\d{1,9})\s*(?:/|of)\s*(\d{1,9})\s*", typed.lower())
    if not match or int(match[1]) > int(match[2]) or not 1 <= int(match[2]) <= MOST_SHARDS:
        raise argparse.ArgumentTypeError(f"needs I/N, such as 2/8, with I up to N and N up to {MOST_SHARDS}: {typed!r}")
    return Shard(int(match[1]) or int(match[2]), int(match[2]))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="blender -b [scene.blend] -P batch_synth.py --",
        description="Furnish the rooms of a room file, generated plans, the open scene, or else a sample room.",
    )
    add = parser.add_mutually_exclusive_group().add_argument
    add("--rooms", type=Path, metavar="FILE", help="a room file: .jsonl or .json")
    add("--generate", type=_whole(1, MOST_GENERATED, "plans"), metavar="N", help="furnish N generated plans")
    add("--layouts", type=Path, metavar="DIR|FILE", help="a job's folder or a room file, to render as it is")
    add = parser.add_argument
    add("--out", type=Path, metavar="DIR", help="default: a new folder, clip_layout_output")
    add("--overwrite", action="store_true", help="replace another job, or files of the same name, in --out")
    add("--format", type=_some_of(SUFFIXES, "format"), default=["blend"], help="blend (default), glb, usd, mjcf, none")
    add("--keep-shell", action="store_true", help="save the whole shell of a preview with the scene")
    add("--whole-flat", action="store_true", help="furnish all rooms in one scheme, and save them as one scene")
    add("--colliders", action="store_true", help="give the GLB colliders too, named as Godot reads them")
    add("--triangles", type=_whole(*TRIANGLES, "triangles"), metavar="N", help="thin GLB, USD and MJCF meshes to N")
    add = parser.add_argument_group("pictures").add_argument
    add("--render", action="store_true", help="render a cutaway of each layout")
    add("--views", type=_some_of(VIEWS, "view"), default=[], help=f"render these instead: {', '.join(VIEWS)}")
    add("--view-count", type=_whole(1, MOST_VIEWS, "views"), metavar="N", help="render N different views at eye level")
    add("--passes", type=_some_of(PASSES, "pass"), default=USUAL_PASSES, help="depth,mask (default), normal, boxes")
    add("--coco", action="store_true", help="write coco.json. It adds the passes mask and boxes, and --wall-ids")
    add("--wall-ids", action="store_true", help="give each wall an id of its own")
    add("--width", type=_whole(*PIXELS, "pixels"), default=Camera.width, help="in pixels (default: %(default)s)")
    add("--height", type=_whole(PIXELS[0] // 2, PIXELS[1], "pixels"), help="in pixels (default: 3/4 of the width)")
    add("--lens", type=_of_the_camera(*LENSES, "mm"), metavar="MM", help="for a sensor 36 mm wide, or random")
    add("--camera-height", type=_of_the_camera(*EYE_HEIGHTS, "m"), metavar="M", help="at eye level, or random")
    add("--pitch", type=_of_the_camera(*PITCHES, "degrees"), metavar="DEGREES", help="upwards, or random")
    add("--quality", type=_word, choices=list(QUALITIES), default=USUAL_QUALITY, help="(default: %(default)s)")
    add("--light", type=_word, choices=[*LIGHTS, RANDOM], default=USUAL_LIGHT, help="(default: %(default)s)")
    add = parser.add_argument_group("processes and machines").add_argument
    add("--workers", type=_whole(1, MOST_WORKERS, "workers"), metavar="N", help="default: one a core, up to 8")
    add("--shard", type=_shard, default=Shard(), metavar="I/N", help="do only the I-th of N parts of the job")
    add("--ray", type=str.strip, metavar="ADDRESS", help="work on a running Ray cluster: HOST:PORT, or auto")
    add_furnish_options(parser)
    add_choice_options(parser)
    add_device_option(parser)
    return parser


def parse(argv: list[str]) -> argparse.Namespace:
    parser = _parser()
    args = parser.parse_args(argv)
    if args.shard.of > 1 and not args.out:
        parser.error("--shard needs --out")
    at_eye_level = {"--camera-height": args.camera_height, "--pitch": args.pitch}
    at_eye_level["--lens random"] = args.lens if args.lens == RANDOM else None
    for option, value in () if "eye" in args.views or args.view_count else at_eye_level.items():
        if value is not None:
            parser.error(f"{option} is for views at eye level: add --views eye or --view-count N")
    if args.coco and not (args.render or args.views or args.view_count):
        parser.error("--coco needs pictures: add --views eye or --view-count N")
    if args.whole_flat and args.generate:
        parser.error("--generate makes single rooms, so --whole-flat needs a scene or --rooms")
    if args.colliders and set(args.format) <= {"blend"}:
        parser.error("--colliders needs --format glb")
    if args.triangles and set(args.format) <= {"blend"}:
        parser.error("--triangles needs --format glb, usd or mjcf")
    for name in (*_BRIEF, *_SUPPLY) if args.layouts else ():
        if getattr(args, name) != parser.get_default(name):
            parser.error(f"--layouts are not furnished again, so --{name.replace('_', '-')} cannot be used")
    return args


def outputs_of(args: argparse.Namespace) -> Outputs:
    """What makes no difference is left out, so that it does not make the job another one."""
    views = dict.fromkeys(args.views, 1) | ({"eye": args.view_count} if args.view_count else {})
    scenes = Outputs(
        args.format,
        keep_shell=args.keep_shell and bool(args.format),
        wall_ids=args.wall_ids or args.coco or args.whole_flat or None,
        whole_flat=args.whole_flat or None,
        colliders=(args.colliders and "glb" in args.format) or None,
        triangles=args.triangles,
    )
    if not views and not args.render:
        return scenes
    camera = {"width": args.width, "height": args.height, "lens": args.lens, "eye_height": args.camera_height}
    return replace(
        scenes,
        views=views or {"cutaway": 1},
        plain_name=not views,
        passes=[name for name in PASSES if name in args.passes or (args.coco and name in ("mask", "boxes"))],
        camera=camera | ({} if args.pitch is None else {"pitch": args.pitch}),
        quality=None if args.quality == USUAL_QUALITY else args.quality,
        light=None if args.light == USUAL_LIGHT else args.light,
        coco=args.coco or None,
    )
