from random import Random

import pytest
import shapely

from clip_layout_addon.domain.room import Opening, Room
from clip_layout_addon.rules.inspection import inspect
from clip_layout_addon.rules.outline import plan
from clip_layout_addon.training.designer import bulky, kitchen
from clip_layout_addon.training.designer.collection import AT_A_WALL, IN_THE_OPEN, PLAIN, with_bulky
from clip_layout_addon.training.designer.recipes import design, generated_room


def rectangle(room_type, width, depth):
    openings = [Opening("door", (0.2, 0), (1.1, 0), 0, 2.05), Opening("window", (width, 1), (width, 2.4), 0.9, 2.2)]
    return Room([(0, 0), (width, 0), (width, depth), (0, depth)], room_type=room_type, openings=openings)


@pytest.mark.parametrize("seed", range(12))
def test_generated_rooms_repeat_and_are_well_designed(seed, monkeypatch):
    taught, as_taught = generated_room(seed, varied=True).room, kitchen.as_taught
    monkeypatch.setattr(kitchen, "as_taught", lambda room, _: room)  # a kitchen is judged by its modules
    designed = generated_room(seed, varied=True)
    assert taught == as_taught(designed.room, designed.collection)
    (report,) = inspect([designed.room], designed.collection.assets)
    assert report.is_well_designed, report.faults


def test_a_large_living_room_gets_a_tv_four_seats_and_no_void():
    rooms = [design(rectangle("living_room", 7, 6), Random(seed)) for seed in range(4)]
    assert all(report.is_well_designed for report in inspect(rooms, PLAIN.assets))
    assert all("tv" in {piece.kind for piece in room.objects} for room in rooms)


def test_the_bed_takes_several_places():
    beds = [design(rectangle("bedroom", 4.6, 4.2), Random(seed)).objects[0] for seed in range(10)]
    assert len({(round(bed.center[0]), round(bed.center[1]), round(bed.yaw)) for bed in beds}) >= 3


def test_a_plan_that_is_too_small_is_dropped():
    assert design(rectangle("living_dining", 2, 2.6), Random(0)) is None


def test_a_large_room_may_get_a_bulky_piece_at_a_wall_or_in_the_open(monkeypatch):
    for shape, low, high in ((AT_A_WALL, 0, 0.1), (IN_THE_OPEN, 0.74, 4)):
        monkeypatch.setattr(bulky, "CHANCES", dict.fromkeys(bulky.CHANCES, (0, 0)) | {shape: (0, 1)})
        collection = with_bulky(PLAIN, Random(0))
        room = design(rectangle("living_room", 8, 6), Random(0), collection)
        (piece,) = (piece for piece in room.objects if shape in collection.assets[piece.asset].tags)
        assert low < plan(piece).distance(shapely.LinearRing(room.floor)) < high


def test_a_dining_table_stands_free_and_shelves_are_bare():
    rooms = [design(rectangle("dining_room", 4.4, 3.6), Random(seed)) for seed in range(6)]
    assert all(plan(room.objects[0]).distance(shapely.LinearRing(room.floor)) > 0.55 for room in rooms)
    shapes = {PLAIN.assets[p.asset].tags[0] for room in rooms for p in room.objects if p.kind == "bookcase"}
    assert shapes and shapes <= {"open", "open low", "display"}
