"""`clip-layout library` and `clip-layout credits`. torch is imported only after the arguments have been read."""

import argparse
import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tqdm import tqdm

from ...domain.asset import Asset
from ...domain.errors import ClipLayoutError
from ...domain.kinds import SHOWN_KINDS
from ...domain.roomfile import iter_rooms
from ...library.choices import parse_tags
from ...library.corrections import parse_kind
from ...library.credits import Credit, credit, credits_text
from ...library.importer import Blender, importer_for, started_ahead
from ...library.starter import STARTER
from ...process.headless import BLENDER_OPTIONS, PATIENCE
from ...process.loading import for_good
from ...process.pool import cores
from ..arguments import add_library_option, positive

if TYPE_CHECKING:
    from ...library.scanning import Tools

CORRECTABLE = {
    "kind": ("KIND", "place it like this kind; none leaves it out"),
    "size": ("W,D,H", "in metres, or with a unit: 160x210x90cm"),
    "height": ("H", "the same, keeping its proportions"),
    "scale": ("S", "metres in a unit of the file, or cm, mm, in, ft"),
    "front": ("AXIS", "the way it faces in its file: -Y, +X, +Y or -X"),
    "up": ("AXIS", "Z, Y, X, or one of them with a minus"),
    "tags": ("A,B", "tags of your own"),
    "author": ("TEXT", "for the credits"),
    "licence": ("TEXT", "for the credits"),
}


def add_commands(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    library = commands.add_parser("library")
    actions = library.add_subparsers(required=True, metavar="ACTION")
    add = actions.add_parser("add", help="index a source; run it again to resume, or to take in changes")
    listing = actions.add_parser("list", help="list a library's assets")
    search = actions.add_parser("search", help="find assets by a description")
    correct = actions.add_parser("correct", help="set right what was guessed")
    remove = actions.add_parser("remove", help="take a source out of a library")
    rebuild = actions.add_parser("rebuild", help="make a damaged or deleted index again; no source is needed")
    credits = commands.add_parser("credits")
    runs = {add: _add, listing: _list, search: _search, correct: _correct, remove: _remove, credits: _credits}
    runs[rebuild] = _rebuild
    for command, run in runs.items():
        command.set_defaults(run=run, blender=None, device=None, timeout=PATIENCE)

    add.add_argument("source", type=Path, metavar="SOURCE", help="a folder, a model, a .sh3f or a .zip")
    add.add_argument("--out", dest="folder", type=Path, required=True, metavar="DIR", help="the library's folder")
    add.add_argument("--name", help="the start of its asset ids (default: the source's name)")
    add.add_argument("--kind", action="append", default=[], help="only models named or filed as these kinds")
    add.add_argument("--limit", type=positive, metavar="N", help="only this many files, spread over the kinds")
    add.add_argument("--timeout", type=positive, metavar="S", help=f"seconds for an importer (default: {PATIENCE:g})")
    add.add_argument("--device", help="for CLIP: cpu, cuda or mps (default: the fastest present)")
    listing.add_argument("library", nargs="*", metavar="DIR", help="default: the starter library")
    listing.add_argument("--left-out", action="store_true", help="list what is no furniture or could not be read")
    search.add_argument("text", metavar="TEXT", help='such as "a black leather sofa"')
    search.add_argument("--count", type=positive, default=10, metavar="N", help="default: %(default)s")
    for command in (correct, remove, rebuild):
        command.add_argument("folder", type=Path, metavar="DIR", help="the library's folder")
    correct.add_argument("assets", nargs="+", metavar="ASSET", help="an id, a folder of ids, or a pattern with *")
    for name, (metavar, meaning) in CORRECTABLE.items():
        correct.add_argument(f"--{name}", metavar=metavar, help=meaning)
    correct.add_argument("--turn", type=int, metavar="DEGREES", help="its front is this far round to the right")
    correct.add_argument("--reset", action="store_true", help="take back earlier corrections")
    remove.add_argument("name", metavar="NAME", help="the start of the source's asset ids")
    credits.add_argument("scene", type=Path, metavar="SCENE", help="a .blend file, or a room file")
    for command in (search, credits):
        add_library_option(command)
    for command in (listing, search, credits):
        command.add_argument("--json", action="store_true", help="print an array of objects")
    for command in (add, correct, remove, rebuild, credits):
        command.add_argument("--blender", metavar="FILE", help="a Blender executable (default: the bpy module)")


def _blender(args: argparse.Namespace) -> list[str]:
    return [args.blender, *BLENDER_OPTIONS] if args.blender else [sys.executable]


@contextmanager
def _tools(args: argparse.Namespace, started: Sequence[Blender] = ()) -> Iterator["Tools"]:
    from ...library.scanning import Tools

    with tqdm(unit="file", disable=None, leave=False, delay=0.1) as bar:

        def show(done: int, total: int) -> None:
            bar.update() if done else bar.reset(total)

        yield Tools(_blender(args), args.device, args.timeout, progress=show, started=started)


def _add(args: argparse.Namespace) -> int:
    kinds = [parse_kind(kind) for kind in parse_tags(args.kind)]
    with started_ahead(_blender(args), min(cores(), 2)) as started:
        with for_good():
            from ...library.indexing import add_source
            from ...library.sheet import sheet_path

        with _tools(args, started) as tools:
            report = add_source(args.source, args.folder, tools, args.name, kinds, args.limit)
    _print_skipped(report.skipped)
    print(f"{report.name}: {report.summary}. Contact sheets: {sheet_path(args.folder.expanduser())} and on")
    if report.left_out:
        print("`library list --left-out` says why, and `library correct --kind` lets one in")
    return 0


def _print_skipped(assets: Sequence[Asset]) -> None:
    for asset in assets:
        print(f"skipped: {asset.id}: {asset.notes[0]}", file=sys.stderr)


def _show(described: Sequence[dict[str, Any]], as_json: bool) -> int:
    if as_json:
        print(json.dumps(described, indent=1))
    for asset in () if as_json else described:
        size = " x ".join(f"{length:5.2f}" for length in asset["size"])
        notes = ["on request", *asset["notes"]] if asset["on_request"] else asset["notes"]
        print(f"{asset['kind'] or '-':15} {size}  {asset['asset']}" + (f"  ({'; '.join(notes)})" if notes else ""))
    return 0


def _list(args: argparse.Namespace) -> int:
    from ...library.index import load_library
    from ...library.listing import describe

    library = load_library(args.library)
    found = library.left_out if args.left_out else zip(library.folders, library.assets, strict=True)
    shown = ((folder, asset) for folder, asset in found if asset.kind in ("", *SHOWN_KINDS))
    return _show([describe(library, asset, folder) for folder, asset in shown], args.json)


def _search(args: argparse.Namespace) -> int:
    from ...library.listing import describe
    from ...sampling.engine import Engine

    if not args.text.strip():
        raise ClipLayoutError('The text is empty. Describe what you look for, such as "a blue sofa"')
    engine = Engine(libraries=args.library, device="cpu")
    library, rows = engine.library, engine.search(args.text)[: args.count]
    if not rows:
        print("The library has nothing of that kind", file=sys.stderr)
    return _show([describe(library, library.assets[row], library.folders[row]) for row in rows], args.json)


def _correct(args: argparse.Namespace) -> int:
    from ...library.indexing import editing

    typed = {name: value for name in (*CORRECTABLE, "turn") if (value := getattr(args, name)) is not None}
    with _tools(args) as tools, editing(args.folder, tools) as editor:
        changed = editor.correct(args.assets, typed, args.reset)
    return _show([vars(asset) | {"asset": asset.id} for asset in changed], as_json=False)


def _remove(args: argparse.Namespace) -> int:
    from ...library.indexing import editing

    with _tools(args) as tools, editing(args.folder, tools) as editor:
        editor.remove(args.name)
    print(f"Removed {args.name} from {args.folder}")
    return 0


def _rebuild(args: argparse.Namespace) -> int:
    from ...library.indexing import editing

    with _tools(args) as tools, editing(args.folder, tools) as editor:
        reports = editor.rebuild()
    for report in reports:
        _print_skipped(report.skipped)
        print(f"{report.name}: {report.counts}")
    return 0


def _credits(args: argparse.Namespace) -> int:
    found = _blend_credits(args) if args.scene.suffix.lower() == ".blend" else _room_credits(args)
    print(json.dumps(found, indent=1) if args.json else credits_text(found).rstrip() or "No placed furniture")
    return 0


def _blend_credits(args: argparse.Namespace) -> list[Credit]:
    with importer_for(args.scene, _blender(args), PATIENCE) as importer:
        importer.open(args.scene.resolve(), args.scene.resolve().parent)
        return importer.ask("credits")["credits"]


def _room_credits(args: argparse.Namespace) -> list[Credit]:
    ids = sorted({piece.asset for room in iter_rooms(args.scene) for piece in room.objects if piece.asset})
    from ...library.index import load_library

    library = load_library([*args.library, STARTER])
    known = {asset.id: asset for asset in (*library.assets, *(asset for _, asset in library.left_out))}
    if unknown := [name for name in ids if name not in known]:
        print(f"note: {unknown[0]} is in no library that was given. Name its --library", file=sys.stderr)
    return [credit(name, a.name, a.author, a.licence) if (a := known.get(name)) else credit(name) for name in ids]
