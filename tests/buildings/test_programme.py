"""What the rooms of a flat without names or contents are taken for."""

import pytest
import shapely

from clip_layout_addon.buildings.purposes import guess_types
from clip_layout_addon.buildings.spaces import Space
from clip_layout_addon.domain.room import Opening, Room

# A corridor along y = 0 to 1.2, and rooms of these widths and depths on it.
BATH, KITCHEN, LIVING = (1.9, 2.3), (2.3, 3.6), (5.6, 4.6)
DOUBLE, SINGLE, SMALL, SMALLEST = (3.8, 4.0), (3.2, 4.0), (3.0, 3.7), (2.9, 3.6)


def door(x, y):
    return Opening("door", (x, y), (x + 0.8, y), 0, 2)


def flat(*sizes, left=0.0, level=0.0, names=(), dark=(BATH,)):
    """The corridor comes last, with the front door at its left end."""
    rooms, x = [], left
    for size in sizes:
        width, far = size[0], 1.3 + size[1]
        windows = [Opening("window", (x + 0.3, far), (x + 1.3, far), 0.9, 2.1)] * (size not in dark)
        rooms.append((shapely.box(x, 1.3, x + width, far), [door(x + 0.2, 1.3), *windows]))
        x += width + 0.1
    doors = [door(openings[0].a[0], 1.2) for _, openings in rooms]
    rooms.append((shapely.box(left, 0, x, 1.2), [*doors, door(left + 0.2, 0)]))
    named = dict(names)
    return [
        (Space(plan, level, None, True, "", named.get(n, ())), Room(plan.exterior.coords[:-1], openings=openings))
        for n, (plan, openings) in enumerate(rooms)
    ]


def types(rooms):
    return guess_types(*zip(*rooms, strict=True))


@pytest.mark.parametrize(
    ("sizes", "expected"),
    [
        ((BATH, KITCHEN, LIVING, DOUBLE), "bathroom kitchen living_dining bedroom"),
        ((BATH, LIVING, DOUBLE), "bathroom living_kitchen bedroom"),
        ((BATH, (7.5, 5.2), DOUBLE, SINGLE), "bathroom living_kitchen bedroom bedroom"),
        ((BATH, KITCHEN, (4.2, 4.2)), "bathroom kitchen bedroom"),
        ((BATH, (2.0, 3.0), LIVING, DOUBLE), "bathroom kitchen living_dining bedroom"),
        (
            (SMALLEST, SMALL, SINGLE, DOUBLE, LIVING, KITCHEN, BATH),
            "library kids_room bedroom bedroom living_dining kitchen bathroom",
        ),
    ],
)
def test_a_flat_gets_one_kitchen_a_bathroom_and_bedrooms(sizes, expected):
    assert types(flat(*sizes)) == [*expected.split(), "corridor"]


def test_a_large_room_without_daylight_is_the_bathroom():
    rooms = flat((2.8, 3.0), KITCHEN, LIVING, DOUBLE, dark=[(2.8, 3.0)])
    assert types(rooms)[:4] == ["bathroom", "kitchen", "living_dining", "bedroom"]


def test_a_named_kitchen_is_the_only_one():
    rooms = flat(BATH, KITCHEN, LIVING, DOUBLE, names={3: ("Kitchen",)})
    assert types(rooms)[:4] == ["bathroom", "bedroom", "living_dining", "kitchen"]


def test_a_bedroom_with_its_own_bathroom_is_no_dining_room():
    *others, (space, room), corridor = flat(BATH, KITCHEN, LIVING, DOUBLE)
    x, far = space.plan.bounds[0], space.plan.bounds[3]
    room.openings.append(door(x + 2, far))
    plan = shapely.box(x + 1.8, far + 0.1, x + 3.8, far + 2.1)
    suite = Space(plan, 0, None, True, ""), Room(plan.exterior.coords[:-1], openings=[door(x + 2, far + 0.1)])
    assert types([*others, (space, room), suite, corridor])[1:5] == ["kitchen", "living_dining", "bedroom", "bathroom"]


def test_flats_on_one_landing_and_over_each_other_have_a_kitchen_each():
    sizes, plan = (BATH, KITCHEN, LIVING, DOUBLE), shapely.box(0, -2.1, 22, -0.1)
    doors = [door(0.2, -0.1), door(20.2, -0.1)]
    landing = Space(plan, 0, None, True, ""), Room(plan.exterior.coords[:-1], openings=doors)
    found = types([*flat(*sizes), *flat(*sizes, left=20), *flat(*sizes, level=3), landing])
    assert found == ["bathroom", "kitchen", "living_dining", "bedroom", "corridor"] * 3 + ["hall"]


def test_a_house_sleeps_upstairs():
    found = types([*flat(BATH, KITCHEN, (4.2, 4.2)), *flat(DOUBLE, SINGLE, BATH, level=3)])
    assert found == ["bathroom", "kitchen", "living_room", "corridor", "bedroom", "bedroom", "bathroom", "corridor"]
