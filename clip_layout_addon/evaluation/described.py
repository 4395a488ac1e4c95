"""SceneFormer's test: how many of a description's pieces and relations does the room have?"""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random

from tqdm import tqdm

from ..domain.brief import Brief
from ..domain.errors import ClipLayoutError, RoomRefused
from ..domain.kinds import KINDS, identifier
from ..domain.names import parse_room_type
from ..domain.room import Room
from ..domain.roomfile import read_records
from ..domain.survey import OPENINGS
from ..library.index import Library
from ..rules.outline import floor_polygon
from ..rules.relations import RELATIONS, holds_in
from ..rules.site import Site
from ..sampling.engine import Engine
from ..training.baselines import frequency_order
from ..training.descriptions import Description, describe
from ..training.recorded import RecordedCorpus
from .soundness import is_sound

Case = tuple[Room, Description]


def rule_made(rooms: list[Room], library: Library) -> list[Case]:
    """Each room's own description, with its pieces in the order that the small SceneFormer learns."""
    order = frequency_order(RecordedCorpus(rooms, library), furniture_first=True)
    in_order = (sorted(r.objects, key=lambda piece: order[str(r.room_type)].index(piece.kind)) for r in rooms)
    return [(room, describe(pieces, Random(room.id))) for room, pieces in zip(rooms, in_order, strict=True)]


def _description(record: dict) -> Description:
    counts = {identifier(kind): int(count) for kind, count in record.get("counts", {}).items()}
    relations = [(identifier(a), words.strip().lower(), identifier(b)) for a, words, b in record.get("relations", [])]
    if unknown := {*counts, *(word for relation in relations for word in relation)} - {*KINDS, *OPENINGS, *RELATIONS}:
        raise ClipLayoutError(f"{min(unknown)!r} is no kind or relation")
    return Description(record["text"].strip(), counts, relations)


def written(path: Path, rooms: list[Room]) -> list[Case]:
    """Each description gets a floor of its type that has a window and is large enough, or else the largest."""
    cases, uses = [], Counter[object]()
    for place, record in read_records(path):
        try:
            record = {identifier(key): value for key, value in record.items()}
            description, area = _description(record), float(record.get("area", 0))
            room_type = parse_room_type(record["room_type"])
        except (ClipLayoutError, AttributeError, KeyError, TypeError, ValueError) as error:
            raise ClipLayoutError(
                f"{path}, {place}: not a description with a text and a room_type ({error})"
            ) from error
        if not (fitting := [room for room in rooms if room.room_type == room_type]):
            raise ClipLayoutError(f"{path}, {place}: no test room is a {room_type}")

        def unfit(room: Room, area: float = area) -> tuple[bool, float, int, float]:
            size = floor_polygon(room).area
            return all(o.kind != "window" for o in room.openings), max(0, area - size), uses[room.id], size

        cases.append((room := min(fitting, key=unfit), description))
        uses[room.id] += 1
    return cases


def accuracy(engine: Engine, cases: list[Case], name: str) -> tuple[dict[str, float], list[Room]]:
    """A network that reads the text knows no floor, so it runs as published: raw, and its rooms need not be sound."""
    wanted, found, layouts = Counter[str](), Counter[str](), []
    for n, (room, description) in enumerate(tqdm(cases, name, unit="room", disable=None, leave=False)):
        layout = replace(room, objects=[])
        with suppress(RoomRefused):
            layout = engine.furnish(layout, Brief(raw=engine.reads_text, description=description.text), variant=n).room
        layouts.append(layout)
        site, kinds, sound = Site(layout), Counter(piece.kind for piece in layout.objects), is_sound(layout)
        met = {
            "named pieces": [kinds[kind] > nth for kind, count in description.counts.items() for nth in range(count)],
            "relations": [
                any(holds_in(site, words, p, b) for p in layout.objects if p.kind == a)
                for a, words, b in description.relations
            ],
            "exclusions": [not kinds[kind] for kind, count in description.counts.items() if not count],
            "sound rooms": [sound],
        }
        wanted.update({what: len(each) for what, each in met.items()})
        found.update({what: sum(each) * (sound or engine.reads_text) for what, each in met.items()})
    return {f"{name}: {what}": found[what] / count for what, count in wanted.items() if count}, layouts
