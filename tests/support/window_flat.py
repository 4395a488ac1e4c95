"""An imported flat with a sofa of the user's in it. It also prints how long the window was kept waiting."""

import time

import bpy
from bpy_extras.view3d_utils import location_3d_to_region_2d
from window_tools import (
    FLAT,
    area,
    busy,
    click_button,
    install,
    module,
    move,
    move_to_viewport,
    pause,
    pieces,
    point_at,
    pointer,
    press,
    region,
    replace_the_selection,
    run,
    screenshot,
    show_only,
    show_sidebar,
    until,
    window,
)  # fmt: skip

steps = []


def settings():
    return bpy.context.scene.clip_layout


def poses():
    return {name: (asset, bpy.data.objects[name].location[:]) for name, asset in pieces().items()}


def select(*names):
    for obj in bpy.context.view_layer.objects:
        obj.select_set(obj.name in names)
    bpy.context.view_layer.objects.active = bpy.data.objects[names[0]]
    area.tag_redraw()
    yield from pause()


def prepare():
    install()
    with bpy.context.temp_override(window=window, area=area, region=region("WINDOW")):
        bpy.ops.import_scene.gltf(filepath=FLAT)
        bpy.ops.object.select_all(action="DESELECT")
        bpy.ops.ed.undo_push(message="Flat")
    show_only("CorrectRooms")
    operator = module("ui.jobs").JobOperator
    modal = operator.modal

    def timed(self, context, event):
        start = time.perf_counter()
        result = modal(self, context, event)
        steps.append(time.perf_counter() - start)
        return result

    operator.modal = timed
    yield from show_sidebar((7.3, 2.8, 0), 16, (0.28, 0, 0))


def finished(label):
    """A step is the add-on's work in one turn of Blender's main loop, and a frame all of that turn."""
    yield from until(lambda: steps, f"{label} has begun", seconds=20)
    gaps, last = [0.0], time.perf_counter()
    while busy():
        yield
        gaps.append(time.perf_counter() - last)
        last = time.perf_counter()
    print(f"Longest in {label}: step {max(steps):.3f} s, frame {max(gaps):.3f} s", flush=True)
    steps.clear()
    yield from pause()


def do(command, across=0.3):
    yield from click_button(command, across)
    yield from finished(command)


def choose_from_menu(beside, across, menu_across, key):
    yield from point_at(beside, across)
    yield from move(region("UI").x + region("UI").width * menu_across, pointer[1])
    yield from press("LEFTMOUSE")
    yield from pause()
    yield from press(key)
    yield from finished(f"the menu beside {beside}")


def correct_the_rooms():
    yield from do("find_rooms", across=0.6)
    assert settings().rooms.keys() == ["Living Room", "Bedroom", "Corridor", "Bathroom"], settings().rooms.keys()
    yield from click_button("draw_keep_clear", across=0.7)
    view = region("WINDOW")
    for corner in ((3.6, 0.4, 0), (5, 0.4, 0), (5, 1.2, 0), (3.6, 1.2, 0)):
        x, y = location_3d_to_region_2d(view, view.data, corner)
        yield from move(view.x + x, view.y + y)
        yield from press("LEFTMOUSE")
    yield from press("RET")
    assert abs(bpy.data.objects["Keep Clear"].dimensions.x - 1.4) < 0.1
    yield from select("My sofa")
    yield from choose_from_menu("draw_keep_clear", 0.7, 0.25, "O")
    assert bpy.data.objects["My sofa"]["clip_layout_role"] == "obstacle"
    yield from screenshot("rooms")
    yield from click_button("show_rooms", across=0.83)
    assert not settings().show_rooms

    yield from point_at("find_rooms", across=0.6)
    yield from move(region("UI").x + region("UI").width * 0.3, pointer[1] - 28)
    yield from press("LEFTMOUSE")
    assert settings().active_room == 0 and not bpy.context.selected_objects
    yield from click_button("].room_type", across=0.6)
    yield from pause()
    yield from press("K")
    assert (settings().rooms[0].name, settings().rooms[0].chosen) == ("Kitchen", True)
    settings().active_room, settings().rooms[0].room_type = -1, "living_room"
    show_only("TryThings")


def try_things():
    show_only("SelectedPiece", "TryThings")
    yield from select("Bed")
    yield from click_button("clip_layout.lock", across=0.3)
    assert bpy.data.objects["Bed"]["clip_layout_locked"]
    for command, across in (("restyle", 0.7), ("rearrange", 0.45), ("shuffle", 0.2)):
        before = poses()
        yield from do(command, across)
        assert poses() != before and poses()["Bed"] == before["Bed"], command
    before = poses()
    yield from press("LEFTMOUSE")  # again, without moving the pointer
    yield from finished("shuffle")
    assert poses() != before
    beside_the_bed = bpy.data.objects["Bed"].users_collection[0].objects
    free = next(obj for obj in beside_the_bed if obj.get("clip_layout_kind") in ("wardrobe", "dresser")).location.copy()
    yield from do("clear")
    cleared = pieces().keys()
    yield from do("add_piece", across=0.3)
    yield from choose_from_menu("add_piece", 0.3, 0.76, "N")
    bpy.context.scene.cursor.location = free
    yield from choose_from_menu("add_piece", 0.3, 0.84, "P")
    assert len(pieces().keys() - cleared) == 3, pieces().keys() - cleared
    yield from click_button("lock=False")
    assert not bpy.data.objects["Bed"]["clip_layout_locked"]

    show_only("TryThings")
    yield from do("clip_layout.variations")
    yield from pause()
    before = poses()
    yield from do("keep_variation(index=1", across=0.7)
    assert poses() != before
    module("ui.pictures").variations.clear()


def replace_the_users_sofa():
    yield from select("My sofa")
    show_only("SelectedPiece")
    yield from replace_the_selection("a red sofa")
    yield from finished("replace_with_prompt")
    matches = module("ui.pictures").matches
    assert bpy.data.objects["My sofa"].hide_render
    yield from until(lambda: all(map(matches.icon, matches.items)), "the thumbnails are rendered")
    yield from screenshot("matches")
    yield from do(matches.items[1]["asset"], across=0.48)
    assert bpy.context.object["clip_layout_asset"] == matches.items[1]["asset"]


def time_the_drawing():
    """Without a graphics card, drawing takes longer than any step. So a room is furnished unseen as well."""
    space, gaps = area.spaces.active, []
    for _ in range(10):
        area.tag_redraw()
        last = time.perf_counter()
        yield
        gaps.append(time.perf_counter() - last)
    print(f"Longest when idle: frame {max(gaps):.3f} s", flush=True)
    bpy.ops.clip_layout.find_rooms()
    settings().show_rooms, settings().active_room = False, 1
    space.show_object_viewport_mesh = space.overlay.show_overlays = space.show_gizmo = False
    yield from click_button("furnish_room")
    yield from finished("furnish_room, with no meshes drawn")
    space.show_object_viewport_mesh = space.overlay.show_overlays = space.show_gizmo = True


def session():
    yield from prepare()
    yield from correct_the_rooms()
    yield from do("furnish_flat", across=0.7)
    furnished = pieces()
    assert {"Living Room Furniture", "Bedroom Furniture"} <= set(bpy.data.collections.keys())
    assert settings().active_room == 0 and not settings().show_rooms
    yield from screenshot("flat")
    yield from do("everywhere=True", across=0.7)
    assert not pieces()
    yield from select("X")
    bpy.context.scene.cursor.location = (7, 4, 0)
    yield from do("furnish_room")
    yield from move_to_viewport()
    for _ in range(2):
        yield from press("Z", ctrl=True)
    yield from until(lambda: pieces() == furnished, "two undos have brought the flat back", seconds=20)

    yield from time_the_drawing()
    yield from try_things()
    yield from replace_the_users_sofa()


run(session())
