"""Furnishing without a window: the batch script's way from its options to a finished job."""

import argparse
import hashlib
import io
import json
import os
import sys
from collections.abc import Iterable
from contextlib import ExitStack, closing, suppress
from dataclasses import asdict, replace
from functools import cached_property, partial
from itertools import chain
from pathlib import Path

import bpy

from ...app.arguments import brief_of, choices_of
from ...batch import sources
from ...batch.crews import Crew, LocalCrew, RayCrew, step
from ...batch.folder import COCO, LAYOUTS, MANIFEST, Folder, stored_job
from ...batch.paths import LibraryPlaces, name_of
from ...batch.run import Run
from ...batch.summary import write_summary
from ...batch.tasks import Task, Tasks, chunk_size, rooms_in
from ...batch.truncation import is_for_lack_of_space, naming_full_disk
from ...domain.errors import ClipLayoutError
from ...domain.files import DATA, digest_of, unused_folder
from ...domain.names import parse_room_type
from ...library.starter import STARTER, STARTER_DRESSING
from ...networks.names import BUNDLED
from ...process.client import finish
from ...process.pipes import Json
from ...process.pool import usual_workers
from .. import backend, ui
from ..backend import Supply
from ..build.pieces import to_world
from ..interchange import check_formats
from ..libraries import home
from ..read import reading
from ..read.surveying import metres_per_unit
from ..render.quality import gpu_for
from .open_scene import OpenScene
from .options import outputs_of, parse

SAMPLE = DATA / "sample-room.json"
OLD_EXPORTS = (
    "The scenes that an earlier release wrote here are kept. They may hold paths, be in the scene's units and "
    "have wrong materials in USD. Delete one to have it made again"
)
OLD_WEIGHTS = (
    "This job was begun with another release's weights. Its finished layouts are kept, and any that it lacks come "
    "from this release's. --overwrite makes them all anew"
)


def _ask(name: str, /, **arguments: object) -> Json:
    def print_download(status: str) -> None:
        if status.startswith("Downloading"):
            print(status, flush=True)

    return finish(backend.ask("", "batch", **step(name, **arguments)), print_download)


def _absolute(name: str, bundled: Iterable[str] = ()) -> str:
    """Other processes have other working folders. What does not exist stays as typed, for its error message."""
    path = Path(name).expanduser()
    return str(path.absolute()) if name and name.strip().lower() not in bundled and path.exists() else name


def _listing(folder: Path) -> str:
    """A digest of the names and sizes of its files."""
    files = sorted(
        (path.relative_to(folder).as_posix(), path.stat().st_size) for path in folder.rglob("*") if path.is_file()
    )
    return digest_of(files)[:16]


def _digest(file: str) -> str | None:
    if not file:
        return None
    with Path(file).open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()[:16]


class _Batch:
    def __init__(self, args: argparse.Namespace) -> None:
        self.args, self.outputs, self.scene_file = args, outputs_of(args), bpy.data.filepath
        check_formats(self.outputs.formats)
        self.file, libraries = args.rooms or args.layouts, args.library
        self.places = LibraryPlaces(home() / "batch-libraries")
        if args.layouts and args.layouts.is_dir():
            self.file = args.layouts / LAYOUTS
            if earlier := stored_job(args.layouts):
                libraries = libraries or self.places.find(earlier, args.layouts)
                if earlier["given"]["scene"] and not self.scene_file:
                    print(f"note: Without {earlier['given']['scene']} open, the scene's own objects are plain boxes")
        out = args.out.resolve() if args.out else unused_folder("clip_layout_output")
        if self.file and self.file.resolve() == out / LAYOUTS:
            raise ClipLayoutError(f"The job would replace its own input. Name another --out, such as {out / 'new'}")
        libraries = [_absolute(name, (STARTER, STARTER_DRESSING)) for name in libraries]
        self.supply = asdict(Supply(libraries, choices_of(args), _absolute(args.model, BUNDLED), args.device))
        self.device = args.device  # of those who furnish
        if args.ray is not None:  # Ray chooses among a node's GPUs, and this machine has reserved none
            self.supply["device"], self.device = "cpu", (args.device or "cpu").strip().lower().partition(":")[0]
        self.brief = replace(brief_of(args), picture=_absolute(args.picture), art=_absolute(args.art)).to_json()
        self.folder, self.hashes = Folder(out, args.shard), dict[str, str]()
        self.scene: OpenScene | None = None
        if self.scene_file and not (args.rooms or args.generate):
            self.scene = OpenScene(purpose="" if args.layouts else "recognise")

    def run(self) -> int:
        try:
            return self._run()
        except (ClipLayoutError, OSError) as error:
            if not (is_for_lack_of_space(str(error)) and self.folder.path.is_dir()):
                raise
            raise ClipLayoutError(naming_full_disk(str(error), self.folder.path)) from error

    def _run(self) -> int:
        args, folder = self.args, self.folder
        with ExitStack() as stack:
            rooms = sources.as_flats(self._sources(), bool(args.layouts)) if args.whole_flat else self._sources()
            tasks = stack.enter_context(closing(Tasks(rooms, args.count, keep_names=bool(args.layouts))))
            crew = self._crew(stack)
            if not args.layouts or self.supply["libraries"]:
                self.hashes = _ask("inspect", brief=self.brief, supply=self.supply)
            names = (name for task in tasks for name in self.outputs.names(task.stem, len(rooms_in(task.source))))
            folder.enter(self._job(tasks), chain([COCO] if args.coco else [], names), args.overwrite)
            self.places.remember(folder.job, self.supply["libraries"])
            if folder.upgraded and self.outputs.formats:
                print(f"note: {OLD_EXPORTS}")
            if not args.layouts and folder.job["job"]["model"] != self.hashes["model"]:
                print(f"note: {OLD_WEIGHTS}")
            run, draw = Run(folder, tasks, args.shard.span(tasks.total), self.outputs, crew), None
            try:
                run.lay_out(self._furnishing)
                if self.outputs:
                    run.build(self._building)
                draw = partial(_ask, "sheet")
            finally:
                folder.leave(lambda: write_summary(folder, self.outputs, draw))
        whose = f" of shard {args.shard.number}/{args.shard.of}" if args.shard.of > 1 else ""
        print(f"Wrote {len(run.span) - run.failures} of {len(run.span)} layouts{whose} to {folder.path}")
        if run.failures:
            print(f"{MANIFEST} lists the {run.failures} that failed", file=sys.stderr)
        return 1 if run.failures else 0

    def _sources(self) -> Iterable[Json]:
        room_type = parse_room_type(self.args.room_type) if self.args.room_type is not None else None
        if self.args.generate:
            return sources.generated(self.args.generate, room_type)
        if self.scene and not self.file:
            return self.scene.sources(room_type, self.args.whole_flat)
        return sources.from_file(self.file or SAMPLE, room_type)

    def _crew(self, stack: ExitStack) -> Crew:
        if self.args.ray is None:
            size = self.args.workers or usual_workers()
            return LocalCrew(size, backend.worker(), backend.headless_blender())
        driver = stack.enter_context(backend.spare_worker())
        return RayCrew(self.args.ray, self.args.workers, self.device != "cpu", driver, backend.request)

    def _job(self, tasks: Tasks) -> Json:
        """`job` is all that its files depend on. `given` are names, which may differ from machine to machine."""
        args, supply = self.args, self.supply
        job: Json = {"rooms": tasks.digest, "scene": _digest(self.scene_file), "furnish": not args.layouts}
        job |= {name: getattr(args, name) for name in ("count", "seed", "prompt", "describe", "fullness")}
        if args.candidates > 1:  # a job that was begun without this option stays the same job
            job["candidates"] = args.candidates
        if args.art:
            job["art"] = _listing(Path(self.brief["art"]))
        job |= {"picture": _digest(self.brief["picture"]), "choices": supply["choices"]}
        job |= {name: self.hashes.get(name) for name in ("model", "library")}
        job |= {"starter": [name for name in supply["libraries"] if name in (STARTER, STARTER_DRESSING)]}
        given = {"rooms": self.file and self.file.name, "generate": args.generate}
        given |= {"scene": Path(self.scene_file).name or None, "libraries": list(map(name_of, supply["libraries"]))}
        given |= {"model": Path(supply["model"]).name}
        sizes = {"total": tasks.total, "chunk": 1 if args.whole_flat else chunk_size(tasks.total)}
        return json.loads(json.dumps({"job": job | asdict(self.outputs), "given": given} | sizes))

    def _furnishing(self, chunk: list[Task]) -> Json:
        rooms = {"sources": [task.source for task in chunk], "variants": [task.variant for task in chunk]}
        supply = self.supply | {"device": self.device}
        wishes = {"brief": None if self.args.layouts else self.brief, "supply": supply, "hashes": self.hashes}
        return backend.request("batch", **step("lay_out", **rooms, **wishes))

    @cached_property
    def _units_per_metre(self) -> float:
        """Of the open scene, whose walls know better than its settings."""
        with suppress(ClipLayoutError):
            for found in finish(reading.read_rooms(bpy.context, None, ""))[0]:
                if found.walled:
                    return to_world(found.room).median_scale
        return 1 / metres_per_unit(bpy.context.scene)

    def _in_the_scene(self, layout: Json) -> Json:
        """A room that is added to a scene takes its units."""
        if not self.scene_file or "to_world" in layout:
            return layout
        units = self._units_per_metre
        return layout | {"to_world": [[units, 0, 0, 0], [0, units, 0, 0], [0, 0, units, 0], [0, 0, 0, 1]]}

    def _building(self, record: Json) -> Json:
        layouts, folder, scene = list(map(self._in_the_scene, rooms_in(record))), self.folder, self.scene
        ids = [piece["asset"] for layout in layouts for piece in layout["objects"] if "asset" in piece]
        is_here = self.args.ray is None
        arguments = {
            "rooms": [scene.entry_for(layout) if scene else {"room": layout} for layout in layouts],
            "props": scene.props_for(layouts, folder.scratch) if scene and self.outputs.views else None,
            "assets": _ask("assets", ids=ids, supply=self.supply) if self.supply["libraries"] else {},
            "scene": self.scene_file,
            "outputs": asdict(self.outputs),
            "gpu": gpu_for(self.args.device) if is_here else None,  # a task reserves none for this
            "python": backend.worker_python() if is_here else None,
        }
        return {"method": "build", "arguments": arguments | {"folder": str(folder.path), "prefix": folder.prefix}}


def main(argv: list[str]) -> int:
    if not bpy.app.background:
        raise ClipLayoutError("The batch script would hold up the window. Run it with blender -b")
    if isinstance(sys.stdout, io.TextIOWrapper):  # ids may be in any script, and a log in any encoding
        sys.stdout.reconfigure(errors="backslashreplace")
    if not bpy.app.binary_path:  # the bpy module has no --online-mode, and may download as the command line does
        os.environ[backend.COMMAND_LINE] = "1"
    ui.register_if_absent()
    try:
        return _Batch(parse(argv or ["--render"])).run()
    except (ClipLayoutError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("Stopped. The same command, with the same --out, goes on from here", file=sys.stderr)
        return 130
