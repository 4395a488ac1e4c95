"""How well the shared drawings are read, as they are and with less and less in them.

The true areas are those of the drawings' own room polygons, read with ezdxf alone.
"""

import re
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import ezdxf
import numpy as np
from ezdxf.path import make_path
from shapely import LineString, Polygon

from clip_layout_addon.buildings.drawings.reading import read_drawing
from clip_layout_addon.domain.room import Room

PLANS = Path(__file__).resolve().parents[2] / "shared" / "plans"
# The metres in a unit, and the layers of the rooms, doors and windows.
DRAWINGS = {
    "block-of-flats-metres": (1, "Raumpolygone", "Türen", "Fenster"),
    "two-flats-centimetres": (0.01, "Z22_NGF-POLYGONE", "M16_INNENTUEREN", "E51_FENSTER"),
}
POLYGONS = re.compile("Raumpolygone|SIA416|POLYGONE|Aperture_Solid")


def without_polygons(document: Any) -> None:
    for entity in [entity for entity in document.modelspace() if POLYGONS.search(entity.dxf.layer)]:
        document.modelspace().delete_entity(entity)


def without_names(document: Any) -> None:
    numbers: dict[str, int] = {}
    for entity in (entity for block in document.blocks for entity in block if entity.dxf.layer != "0"):
        entity.dxf.layer = f"L{numbers.setdefault(entity.dxf.layer, len(numbers))}"
    document.header["$INSUNITS"] = 0


def on_one_layer(document: Any) -> None:
    without_polygons(document)
    for entity in (entity for block in document.blocks for entity in block):
        entity.dxf.layer = "0"
    document.header["$INSUNITS"] = 0


VARIANTS: dict[str, Callable[[Any], None]] = {
    "as saved": lambda document: None,
    "without room polygons": without_polygons,
    "layers numbered, no unit": without_names,
    "all on layer 0, no polygons, no unit": on_one_layer,
}


def true_rooms(name: str) -> list[Polygon]:
    unit, layer, *_ = DRAWINGS[name]
    entities: Any = ezdxf.readfile(PLANS / f"{name}.dxf").modelspace().query(f"*[layer=='{layer}']")
    rings = (e.control_points if e.dxftype() == "SPLINE" else make_path(e).flattening(0.1) for e in entities)
    return [Polygon([(unit * p[0], unit * p[1]) for p in ring]).buffer(0) for ring in rings]


def symbols(name: str) -> Iterator[tuple[str, LineString]]:
    """The chord of each door's arc, and the lines of the windows' panes."""
    unit, _, doors, windows = DRAWINGS[name]
    for entity in ezdxf.readfile(PLANS / f"{name}.dxf").modelspace():
        if (entity.dxf.layer, entity.dxftype()) in ((doors, "ARC"), (windows, "LINE")):
            line = LineString(unit * np.array([(path := make_path(entity)).start.vec2, path.end.vec2]))
            if line.length > 0.45:
                yield "door" if entity.dxf.layer == doors else "window", line


def is_found(true: Polygon, rooms: list[Room]) -> bool:
    plans = (Polygon(room.floor, room.holes) for room in rooms)
    return any(abs(plan.area / true.area - 1) < 0.05 and (plan & true).area > 0.9 * true.area for plan in plans)


def score(name: str, variant: str, folder: Path) -> tuple[int, int, int, int, int, float]:
    """Rooms found, of how many; symbols with an opening, of how many; openings at no symbol; and the seconds."""
    VARIANTS[variant](document := ezdxf.readfile(PLANS / f"{name}.dxf"))
    document.saveas(path := folder / "plan.dxf")
    start = time.process_time()
    rooms = read_drawing(path).rooms
    seconds, large = time.process_time() - start, [plan for plan in true_rooms(name) if plan.area > 4]
    openings = [(o, LineString([o.a, o.b])) for room in rooms for o in room.openings if "open" not in o.extra]
    drawn = list(symbols(name))
    near = np.array(
        [
            [
                o.kind == kind and line.distance(at.centroid) < 0.65 and abs(at.length - line.length) < 1
                for o, at in openings
            ]
            for kind, line in drawn
        ]
    )
    hinged = np.array([o.kind == "window" or "swing" in o.extra for o, _ in openings], bool)
    extra = int((hinged & ~near.any(axis=0)).sum())
    return (
        sum(is_found(true, rooms) for true in large),
        len(large),
        int(near.any(axis=1).sum()),
        len(drawn),
        extra,
        seconds,
    )


def main() -> None:
    with TemporaryDirectory() as folder:
        for name in DRAWINGS:
            for variant in VARIANTS:
                found, rooms, met, drawn, extra, seconds = score(name, variant, Path(folder))
                print(f"{name}, {variant}: {found} of {rooms} rooms, {met} of {drawn} symbols, ", end="")
                print(f"{extra} false openings, {seconds:.1f} s")


if __name__ == "__main__":
    main()
