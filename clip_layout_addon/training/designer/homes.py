"""What the rooms that are lived in get after their main pieces, and the dressing that they share."""

from ...domain.room import Piece
from ...rules.design import void_in
from . import beds, dressing, hanging, walls
from .cafe import AREAS, cafe
from .dining import dining
from .draft import Draft
from .lounge import extra_seats, lounge


def bedroom_core(draft: Draft) -> bool:
    if not ((draft.area > 12 and draft.chance(0.1) and beds.twin_beds(draft)) or beds.bed(draft)):
        return False
    if draft.chance(0.75) and walls.built_in(draft):
        return True
    if not walls.storage(draft, draft.up_to("wardrobe", 0.7 + draft.area / 10)):
        walls.storage(draft, draft.up_to("dresser", draft.area / 10))
    return True


def bedroom(draft: Draft) -> list[Piece]:
    bed, *twin = draft.pieces("bed")
    if draft.wants((draft.area - 7) / 14 + (bed.size[0] < beds.WIDEST_SINGLE)):
        dresses = bed.size[0] > beds.WIDEST_SINGLE and draft.chance(0.4)
        walls.desk(draft, shapes=("dressing",) * dresses)
    if not draft.pieces("dresser") and draft.wants((draft.area - 2) / 8):
        walls.storage(draft, draft.up_to("dresser", draft.area / 10))
    if draft.wants(0.3 + draft.area / 36):
        walls.bookcases(draft, 1)
    if draft.wants((draft.area - 10) / 10):
        beds.bench(draft, bed)
    if draft.area > 19 and draft.wants(draft.area / 100):
        walls.storage(draft, draft.up_to("sofa", draft.area / 15))
    elif draft.wants((draft.area - 11) / 9):
        walls.reading_corner(draft)
    return [bed] if not twin and draft.wants(1.1) else []


def living_room(draft: Draft) -> list[Piece]:
    sofa, tables = draft.pieces("sofa")[0], draft.pieces("dining_table")
    spare = draft.area - 10 * len(tables)
    extra_seats(draft, sofa, max(int(draft.lacks("seat")), min(3, draft.count(spare / 13))))
    while draft.lacks("seat") and walls.reading_corner(draft):
        pass
    walls.bookcases(draft, min(2, draft.count(0.75 + spare / 30)))
    for _ in range(min(2, draft.count(0.75 + spare / 50 if tables else (spare - 7) / 14))):
        walls.storage(draft, draft.up_to("sideboard", 0.6 + spare / 17))
    _further_storage(draft, spare)
    if draft.site.room.room_type == "living_room" and draft.wants((spare - 19) / 45):
        walls.bar(draft)
    if draft.wants((spare - 26) / 25):
        walls.desk(draft)
    if draft.wants((spare - 22) / 15):
        walls.reading_corner(draft, apart=0.8)
    return ([sofa] if draft.wants(1.2) else []) + (tables if draft.wants((spare - 18) / 25) else [])


def _further_storage(draft: Draft, spare: float, keenness: float = 1.0) -> None:
    """By the floor that the main pieces leave."""
    if draft.wants(keenness * min(0.4, spare / 70 + 0.12 * len(draft.pieces("dining_table")[:1]))):
        walls.storage(draft, draft.any("bookcase", shapes=("display",)))
    if draft.wants(keenness * min(0.35, spare / 90)):
        walls.storage(draft, draft.up_to("sideboard", 1.2, shapes=("console",)))
    if draft.wants(keenness * min(0.18, spare / 180)):
        walls.storage(draft, draft.any("other", shapes=("cart",)))


def dining_core(draft: Draft) -> object:
    is_a_cafe = draft.area > AREAS[0] and draft.scale == 1 and draft.chance(0.4)
    return (is_a_cafe and cafe(draft)) or dining(draft)


def dining_room(draft: Draft) -> list[Piece]:
    for _ in range(min(2, draft.count(1.0 + draft.area / 40))):
        walls.storage(draft, draft.up_to("sideboard", 0.4 + draft.area / 10))
    _further_storage(draft, draft.area, keenness=1.7)
    if draft.layout.counts["dining_table"] > 1:
        return []
    walls.bookcases(draft, min(2, draft.count((draft.area - 5) / 13)))
    if draft.wants((draft.area - 16) / 12):
        walls.reading_corner(draft)
    return draft.pieces("dining_table") if draft.wants(0.95) else []


def library(draft: Draft) -> list[Piece]:
    spare = draft.area - 16 * draft.layout.counts["other"]
    sofa = lounge(draft, leave_room=True) if draft.wants((spare - 13) / 10) else None
    if sofa and not draft.pieces("coffee_table"):
        extra_seats(draft, sofa, 0)
    if not sofa and draft.area > 8 and draft.wants(0.2):
        beds.along_a_wall(draft, draft.any("bed", shapes=("daybed",)))
    walls.bookcases(draft, min(3, 1 + draft.count(draft.area / 12)))
    if not sofa and draft.wants((draft.area - 5) / 6):
        walls.reading_corner(draft)
    if draft.wants(0.35):
        walls.storage(draft, draft.any("dresser", shapes=("filing",)))
    if draft.wants(draft.area / 26):
        walls.storage(draft, draft.up_to("sideboard", draft.area / 10))
    return [sofa or draft.pieces("desk")[0]] if draft.wants(0.9) else []


def _fill_voids(draft: Draft) -> None:
    """A bare part of a large room gets a use of its own."""
    for _ in range(min(3, int(draft.area / 18))):
        if not (void := void_in(draft.layout)):
            return
        if draft.area > 42 and len(draft.pieces("sofa")) == 1 and walls.second_group(draft, void):
            continue
        if not draft.pieces("desk") and draft.chance(0.5) and walls.desk(draft, towards=void):
            continue
        if len(draft.pieces("armchair")) < 4:
            walls.reading_corner(draft, apart=0.6, towards=void)


def finish(draft: Draft, on_rugs: list[Piece], greenery: float = 1.0) -> None:
    _fill_voids(draft)
    dressing.curtains(draft)
    for _ in range(min(4, draft.count(greenery * (1.1 + draft.area / 28)))):
        if not walls.corner_piece(draft, draft.unused_first(draft.up_to("plant", 0.42 + draft.area / 65))):
            break
    if not draft.pieces("floor_lamp") and draft.wants(0.6):
        walls.corner_piece(draft, draft.any("floor_lamp"))
    if draft.wants(0.2 * draft.appetite):
        walls.corner_piece(draft, draft.any("other"))
    for host in on_rugs:
        dressing.rug(draft, host)
    while (void := void_in(draft.layout)) and dressing.loose_rug(draft, void):
        pass
    dressing.ceiling_lamps(draft)
    dressing.televisions(draft)
    dressing.table_lamps(draft, at_the_bed=not hanging.wall_lamps(draft))
    hanging.wall_shelves(draft)
    dressing.pictures(draft)
    dressing.ornaments(draft)
