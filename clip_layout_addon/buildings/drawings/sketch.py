"""A DXF file as plain lines and texts, with its blocks in their places."""

import logging
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import ezdxf
import numpy as np
from ezdxf import path as paths
from ezdxf import recover
from ezdxf.document import Drawing
from ezdxf.lldxf.encoding import decode_dxf_unicode
from ezdxf.lldxf.validator import is_binary_dxf_file

from ...domain.drawing import check_drawing
from ...domain.errors import ClipLayoutError
from ...domain.limits import DRAWING_LINES, MAX_NESTING
from .lines import Stroke

INHERITED = "0"  # what a block has on this layer is on that of its insert
METRES = {1: 0.0254, 2: 0.3048, 4: 0.001, 5: 0.01, 6: 1.0, 14: 0.1}  # by $INSUNITS
OUTLINES = ("LWPOLYLINE", "POLYLINE", "ARC", "CIRCLE", "ELLIPSE", "SOLID", "TRACE", "3DFACE")
BROKEN_LINES = ("DASH", "HIDDEN", "CENTER", "PHANTOM", "DOT", "STRICH", "VERDECKT")
SAG, FARTHEST, LONGEST_TEXT = 0.002, 1e12, 400  # the first is a share of a curve's size

logging.getLogger("ezdxf").setLevel(logging.ERROR)  # it reports each thing that it mends


@dataclass(frozen=True, eq=False)
class Text:
    at: np.ndarray
    layer: str
    text: str


@dataclass
class Sketch:
    strokes: list[Stroke] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)
    unit: float | None = None  # in metres, as the file states it
    hidden: frozenset[str] = frozenset()  # layers that are off or frozen
    missing: list[str] = field(default_factory=list)  # other files that it shows

    def moved(self, origin: np.ndarray, scale: float) -> "Sketch":
        strokes = [replace(s, points=(s.points - origin) * scale, width=s.width * scale) for s in self.strokes]
        return replace(self, strokes=strokes, texts=[replace(t, at=(t.at - origin) * scale) for t in self.texts])


def read_sketches(path: Path) -> Iterator[Sketch]:
    """Model space, and then each sheet of paper space."""
    check_drawing(path)
    try:
        document = ezdxf.readfile(path) if is_binary_dxf_file(str(path)) else recover.readfile(path)[0]
        layers = (layer for layer in document.layers if layer.is_off() or layer.is_frozen())
        hidden = frozenset(decode_dxf_unicode(layer.dxf.name) for layer in layers)
        unit, reader = METRES.get(document.header.get("$INSUNITS", 0)), _Reader(document, path)
        for name in document.layout_names_in_taborder():
            yield replace(reader.read(document.layout(name)), unit=unit, hidden=hidden, missing=reader.missing)
    except (ClipLayoutError, OSError, MemoryError):
        raise
    except Exception as error:  # a damaged file leads the parser to errors of every kind
        raise ClipLayoutError(f"{path} is damaged, or is no DXF file: {error}") from error


class _Reader:
    """Each block is read once. ezdxf's own exploding copies every entity, and fails on a block that is stretched."""

    def __init__(self, document: Drawing, path: Path) -> None:
        self._document, self._path, self._fills = document, path, 0
        self._blocks: dict[str, Sketch] = {}
        self._counts: dict[str, int] = {}
        self.missing: list[str] = []

    def read(self, entities: Iterable[Any]) -> Sketch:
        DRAWING_LINES.check(str(self._path), self._count(entities, 0), ". Save the one storey as a file of its own")
        return self._sketch(entities)

    def _count(self, entities: Iterable[Any], depth: int) -> int:
        if depth > MAX_NESTING:
            raise ClipLayoutError(f"{self._path} has blocks within blocks over {MAX_NESTING} deep, which is the limit")
        total = 0
        for entity in entities:
            if entity.dxftype() != "INSERT":
                total += len(entity) if entity.dxftype() in ("LWPOLYLINE", "POLYLINE") else 1
                continue
            if (name := entity.dxf.name) not in self._counts:
                self._counts[name] = self._count(entity.block() or (), depth + 1)
            total += entity.mcount * (1 + self._counts[name])
        return total

    def _sketch(self, entities: Iterable[Any]) -> Sketch:
        sketch = Sketch()
        for entity in entities:
            if not entity.dxf.is_supported("layer") or entity.dxf.get("invisible"):
                continue
            sort, layer = entity.dxftype(), decode_dxf_unicode(entity.dxf.layer)
            if sort == "INSERT":
                for insert in entity.multi_insert() if entity.mcount > 1 else [entity]:
                    self._insert(sketch, insert, layer)
            elif sort in ("TEXT", "MTEXT"):
                sketch.texts += _texts(entity, layer)
            else:
                self._fills += 1
                fill, dashed = (
                    self._fills if sort in ("HATCH", "MPOLYGON", "SOLID", "TRACE") else 0,
                    self._dashed(entity),
                )
                for line in _lines(entity):
                    points = np.array([(point[0], point[1]) for point in line], float)
                    if len(points) > 1 and np.abs(points).max() < FARTHEST and np.ptp(points, axis=0).any():
                        sketch.strokes.append(Stroke(points, layer, (), fill, _width(entity), dashed))
        return sketch

    def _dashed(self, entity: Any) -> bool:
        name, layers = entity.dxf.linetype.upper(), self._document.layers
        if name == "BYLAYER" and entity.dxf.layer in layers:
            name = layers.get(entity.dxf.layer).dxf.linetype.upper()
        return any(word in name for word in BROKEN_LINES)

    def _insert(self, sketch: Sketch, insert: Any, layer: str) -> None:
        sketch.texts += [text for attrib in insert.attribs if not attrib.is_invisible for text in _texts(attrib, layer)]
        if (block := insert.block()) is None:
            return
        if (name := decode_dxf_unicode(block.name)) not in self._blocks:
            self._blocks[name] = self._sketch(block)
            self.missing += [name] if block.block.is_xref and not len(block) else []
        matrix = np.array(list(insert.matrix44().rows()))
        if not np.abs(matrix).max() < FARTHEST:
            return
        turn, shift = matrix[:2, :2], matrix[3, :2]
        for s in self._blocks[name].strokes:
            fill, width = s.fill and hash((s.fill, matrix.tobytes())), s.width * math.hypot(*turn[0])
            own = layer if s.layer == INHERITED else s.layer
            sketch.strokes.append(Stroke(s.points @ turn + shift, own, (name, *s.blocks), fill, width, s.dashed))
        for t in self._blocks[name].texts:
            sketch.texts.append(Text(t.at @ turn + shift, layer if t.layer == INHERITED else t.layer, t.text))


def _width(entity: Any) -> float:
    if entity.dxftype() == "LWPOLYLINE" and len(entity):
        return entity.dxf.const_width or float(entity[0][2])
    return entity.dxf.default_start_width if entity.dxftype() == "POLYLINE" else 0.0


def _lines(entity: Any) -> Iterator[Iterable[Any]]:
    sort = entity.dxftype()
    if sort == "LINE":
        yield entity.dxf.start, entity.dxf.end
    elif sort == "SPLINE" and len(entity.control_points or entity.fit_points) > entity.dxf.degree:
        # As a path it would be fitted anew, which rounds the corners of a room's outline.
        curve = entity.construction_tool()
        yield curve.flattening(_sag(curve.control_points), segments=2)
    elif sort in ("MLINE", "ACAD_PROXY_ENTITY"):
        yield from (line for part in entity.virtual_entities() for line in _lines(part))
    elif sort in ("HATCH", "MPOLYGON"):
        yield from map(_flattened, paths.from_hatch(entity))
    elif sort in OUTLINES and (sort != "POLYLINE" or entity.is_2d_polyline or entity.is_3d_polyline):
        yield _flattened(paths.make_path(entity))


def _sag(points: Iterable[Any]) -> float:
    return SAG * float(np.ptp([point.xyz for point in points], axis=0).max()) or 1.0


def _flattened(path: paths.Path) -> Iterable[Any]:
    corners = path.control_vertices()
    return path.flattening(_sag(corners), segments=8) if path.has_curves else corners


def _texts(entity: Any, layer: str) -> Iterator[Text]:
    """One for each line, at about its middle: a long name may start outside its room."""
    lines = decode_dxf_unicode(entity.plain_text())[:LONGEST_TEXT].splitlines()
    if entity.dxftype() == "MTEXT":
        at, height, turn = entity.dxf.insert, entity.dxf.char_height, entity.get_rotation()
        side = 1 - (entity.dxf.attachment_point - 1) % 3
    else:
        side = {0: 1, 2: -1}.get(entity.dxf.halign, 0)
        at, height, turn = entity.ocs().to_wcs(entity.get_placement()[1]), entity.dxf.height, entity.dxf.rotation
    reach = side * 0.3 * height * min(max(map(len, lines), default=0), 8)
    middle = np.array([at.x + reach * math.cos(math.radians(turn)), at.y + reach * math.sin(math.radians(turn))])
    for line in lines if np.abs(middle).max() < FARTHEST else ():
        if said := " ".join("".join(c if c.isprintable() else " " for c in line).split()):
            yield Text(middle, layer, said)
