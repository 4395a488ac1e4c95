"""One file of 3D-FRONT: a whole dwelling."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from ...domain.asset import Asset
from ...domain.errors import ClipLayoutError
from ...domain.room import Room
from .architecture import TYPES, Mesh, ceiling_of, fittings_of, floor_of, gaps_of, openings_of
from .pieces import Y_UP_TO_Z_UP, placed, to_room

Json = dict[str, Any]
IDENTITY = {"pos": (0.0, 0.0, 0.0), "rot": (0.0, 0.0, 0.0, 1.0), "scale": (1.0, 1.0, 1.0)}


@dataclass(frozen=True)
class FrontRoom:
    house: str
    name: str  # its instanceid, which split files go by. It is not unique across houses
    type: str  # in lower case
    room: Room  # without a type, and without corners if it has no floor
    models: list[Asset]  # of its objects
    scales: list[float]  # every factor of every piece


def _transform(node: Json) -> list[np.ndarray]:
    """Numbers may be text, and a triple may be wrapped in a second list."""
    return [np.array(node.get(key) or usual, float).reshape(len(usual)) for key, usual in IDENTITY.items()]


def _mesh(entry: Json, kind: str) -> Mesh:
    points = np.array(entry["xyz"], float).reshape(-1, 3) @ Y_UP_TO_Z_UP.T
    return Mesh(kind, points[np.array(entry["faces"], int).reshape(-1, 3)])


def read_house(path: Path, models: Mapping[str, Asset], remarks: Counter[str]) -> list[FrontRoom]:
    """`models` are by their jid. What is amiss but costs no room is counted in `remarks`."""
    try:
        return list(_rooms(path.stem, json.loads(path.read_bytes()), models, remarks))
    except (ValueError, TypeError, LookupError, AttributeError) as error:
        raise ClipLayoutError(f"{path} is not a house of 3D-FRONT ({type(error).__name__}: {error})") from error


def _rooms(house: str, content: Json, models: Mapping[str, Asset], remarks: Counter[str]) -> Iterator[FrontRoom]:
    furniture = {entry.get("uid"): entry for entry in reversed(content.get("furniture") or [])}
    meshes: dict[str, list[Mesh]] = {}
    for entry in content.get("mesh") or []:
        if (kind := str(entry.get("type")).strip().lower()) in TYPES and entry.get("xyz") and entry.get("faces"):
            meshes.setdefault(entry.get("uid"), []).append(_mesh(entry, kind))
    gaps = list(gaps_of([mesh for same in meshes.values() for mesh in same]))
    for n, node in enumerate(content["scene"]["room"]):
        if any(
            not np.allclose(to_room(*_transform(each)), to_room(*IDENTITY.values()))
            for each in (node, content["scene"])
        ):
            remarks["rooms whose own transform is ignored"] += 1
        children, name = node.get("children") or [], str(node.get("instanceid") or n)
        own = [mesh for ref in dict.fromkeys(child.get("ref") for child in children) for mesh in meshes.get(ref, [])]
        floor = floor_of(own)
        room = Room([], f"{house}/{name}", ceiling_height=ceiling_of(own), fittings=list(fittings_of(own)) or None)
        if not floor.is_empty:
            outline, *holes = (ring.coords[:-1] for ring in (floor.exterior, *floor.interiors))
            room = replace(room, floor=outline, holes=holes, openings=list(openings_of(floor, gaps)))
        found = FrontRoom(house, name, str(node.get("type")).strip().lower(), room, [], [])
        for child in children:
            entry = furniture.get(child.get("ref"), {})
            if entry.get("valid") and not str(entry.get("title")).lower().startswith(("door", "window")):
                _add(found, models.get(str(entry.get("jid"))), child, remarks)
        yield found


def _add(found: FrontRoom, model: Asset | None, child: Json, remarks: Counter[str]) -> None:
    room, (pos, rot, scale) = found.room, _transform(child)
    if model is None:
        room.extra["lost_pieces"] = room.extra.get("lost_pieces", 0) + 1
        remarks["pieces whose model is not in the library"] += 1
        return
    found.scales.extend(scale.tolist())
    found.models.append(model)
    piece, tilted = placed(model, to_room(pos, rot, scale))
    room.objects.append(replace(piece, id=room.free_id(piece.kind), extra={"label": model.name}))
    remarks.update({"mirrored pieces": bool(piece.mirrored), "tilted pieces, set upright": tilted})
