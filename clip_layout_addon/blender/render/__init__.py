"""Pictures of the scene's rooms. A second Blender renders a copy, so the window stays live and the file untouched."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from itertools import groupby
from pathlib import Path

from bpy.types import Context

from ...domain.errors import ClipLayoutError
from ...domain.room_types import ROOM_TYPES, room_label
from ...process.client import Job, paced
from ...process.pipes import Json
from ..backend import Answer
from ..build.pieces import to_world
from ..read import roomlist
from ..read.reading import Found, Target, glance_at_rooms, read_room
from .camera import Camera
from .images import save_preview
from .lights import USUAL_LIGHT
from .props import entry_of, rooms_in_sight, write_props
from .quality import USUAL_QUALITY, gpu_for
from .renderer import ask, rendering

# Files store the panel's choice by number, so new views go at the end.
VIEWS = {"cutaway": "Cutaway", "eye": "Eye Level", "top": "Top"}
PIXELS, MOST_VIEWS = (64, 8192), 100
ROUGH, ROUGH_SHARE = (200, 520), 0.5  # the widths of the drafts that show first, if they are so much smaller
STOREY = 1.5  # metres between floors


@dataclass(frozen=True)
class Look:
    """What the user asks of pictures. The seed picks the finishes of a shell, and the trees outside."""

    camera: Camera = field(default_factory=Camera)
    quality: str = USUAL_QUALITY
    light: str = USUAL_LIGHT
    seed: int = 0


def open_scene(
    context: Context,
    folder: Path,
    rooms: Sequence[Found],
    others: Sequence[Found],
    look: Look,
    layout: Answer | None = None,
    clear_panes: bool = True,
) -> Job[None]:
    """In the Blender that renders. A `layout` takes the place of the one room's furniture."""
    gone = set(rooms[0].roots) - {piece.id for piece in layout.room.objects} if layout else ()
    entries, room = list[Json](), layout.room if layout else None
    yield from paced("Setting the scene", map(entries.append, (entry_of(found, room) for found in rooms)))
    request = {
        "rooms": entries,
        "assets": {name: vars(asset) for name, asset in layout.assets.items()} if layout else {},
        "seed": look.seed,
        "props": (yield from write_props(context, rooms, others, folder / "objects.blend", without=gone)),
    }
    wishes = {"quality": look.quality, "light": look.light, "gpu": gpu_for(), "clear_panes": clear_panes}
    yield from ask("Setting the scene", "open", request=request, **wishes)


def _compose(view: str, look: Look, rooms: Sequence[int] = (0,), count: int = 1, whole_flat: bool = False) -> Job[None]:
    wishes = {"view": view, "rooms": list(rooms), "whole_flat": whole_flat, "count": count}
    return ask("Placing the camera", "compose", camera=asdict(look.camera), **wishes)


def _picture(folder: Path, status: str, shot: int = 0, **rough: object) -> Job[bytes]:
    yield from ask(status, "render", shot=shot, path=str(path := folder / "picture.png"), **rough)
    return path.read_bytes()


def render_preview(
    context: Context,
    target: Target,
    view: str,
    look: Look,
    number: int = 1,
    show: Callable[[bytes], None] | None = None,
) -> Job[bytes]:
    """A PNG of the room. `number` picks among the views at eye level. Rougher ones go to `show` meanwhile."""
    with rendering() as folder:
        found = yield from read_room(context, target, purpose="")
        others = yield from rooms_in_sight(context, found)
        yield from open_scene(context, folder, [found], others, look)
        yield from _compose(view, look, count=number)
        for width in ROUGH:
            if show and width <= ROUGH_SHARE * look.camera.width:
                show((yield from _picture(folder, "Rendering a draft", number - 1, quality="draft", width=width)))
        return (yield from _picture(folder, "Rendering", number - 1))


def render_layouts(
    context: Context, found: Found, layouts: Sequence[Answer], view: str, look: Look
) -> Job[list[bytes]]:
    """Other layouts of one room. Pieces that are not in the scene are built for the picture alone."""
    pngs = []
    with rendering() as folder:
        others = yield from rooms_in_sight(context, found)
        for n, layout in enumerate(layouts, start=1):
            yield from open_scene(context, folder, [found], others, look, layout)
            yield from _compose(view, look)
            pngs.append((yield from _picture(folder, f"Rendering {n} of {len(layouts)}")))
    return pngs


def rooms_to_show(context: Context) -> Job[tuple[dict[str, Found], list[Found]]]:
    """The scene's rooms by their names, and then the empty stores, shafts and roofs."""
    rooms = yield from glance_at_rooms(context, list)
    shown = [found for found in rooms if found.roots or roomlist.type_of(found) in ROOM_TYPES] or rooms
    if not shown:
        raise ClipLayoutError(roomlist.NONE_FOUND)
    named, counts = {}, Counter[str]()
    for found in shown:
        entry = roomlist.entry_of(found)
        counts[name := entry.name if entry else room_label(roomlist.type_of(found) or "other")] += 1
        named[name if counts[name] == 1 else f"{name} ({counts[name]})"] = found
    return named, [found for found in rooms if not any(found is other for other in shown)]


def render_flat(context: Context, out: Path, look: Look, count: int, overwrite: bool) -> Job[list[str]]:
    """`count` views of each room at eye level, and a cutaway and a top view of each storey."""
    with rendering() as folder:
        named, others = yield from rooms_to_show(context)
        rooms, series = list(named.values()), []
        for n, name in enumerate(named):
            stem = f"{n + 1:02}-" + re.sub(r"\W+", "-", name.lower())[:40].strip("-")
            series.append(("eye", [n], [out / f"{stem}-{k + 1}.png" for k in range(count)]))
        for k, storey in enumerate(storeys := _storeys(rooms), start=1):
            stem = f"storey-{k}" if len(storeys) > 1 else "flat"
            series += [(view, storey, [out / f"{stem}-{view}.png"]) for view in VIEWS if view != "eye"]
        paths = [path for *_, its in series for path in its]
        _make_way(out, paths, overwrite)
        yield from open_scene(context, folder, rooms, others, look)
        for view, numbers, its in series:
            yield from _compose(view, look, numbers, len(its), whole_flat=view != "eye" and len(numbers) > 1)
            for shot, path in enumerate(its):
                png = yield from _picture(folder, f"Rendering {paths.index(path) + 1} of {len(paths)}", shot)
                save_preview(png, path)
    return [f"Rendered {len(paths)} pictures into {out}"]


def _storeys(rooms: Sequence[Found]) -> list[list[int]]:
    levels = [matrix.translation.z / matrix.median_scale for matrix in (to_world(found.room) for found in rooms)]
    upwards = sorted(range(len(rooms)), key=levels.__getitem__)
    # Each room goes by the lowest floor that is less than a storey below its own.
    grouped = groupby(upwards, key=lambda n: min(level for level in levels if level > levels[n] - STOREY))
    return [list(numbers) for _, numbers in grouped]


def _make_way(out: Path, paths: list[Path], overwrite: bool) -> None:
    try:
        out.mkdir(parents=True, exist_ok=True)
        taken = [path.name for path in paths if path.exists()]
    except (OSError, ValueError) as error:
        raise ClipLayoutError(f"Cannot write to the folder {out}: {getattr(error, 'strerror', error)}") from error
    if taken and not overwrite:
        raise ClipLayoutError(f"{out} has a {taken[0]} already. Choose another folder, or tick Replace Pictures")
