"""What may happen around a job, and scenes that are hard to read."""

import bpy
import numpy as np
import pytest
from flats import STYLES, add_mesh, found_rooms, level
from helpers import python, rectangle
from scenes import add_box, add_floor, data_blocks, furnished_floor, layout, placed, room_on, select, world_vertices

import clip_layout_addon
from clip_layout_addon.blender import actions, backend
from clip_layout_addon.blender.read.reading import Target
from clip_layout_addon.blender.ui.jobs import JobOperator
from clip_layout_addon.domain.brief import Brief
from clip_layout_addon.domain.errors import ClipLayoutError
from clip_layout_addon.process import client
from clip_layout_addon.process.client import finish

pytestmark = pytest.mark.usefixtures("empty_file")
ops = bpy.ops.clip_layout


@pytest.fixture
def begin(monkeypatch):
    """Starts a job as its button does, and runs it until it has shown the given status that many times."""
    monkeypatch.setattr(client, "SLICE", 0)

    def start(floor, status="Placing the furniture", times=30):
        job = JobOperator.running = actions.furnish(
            bpy.context, Target(floor), backend.Supply(), Brief(seed=1), "bedroom"
        )
        JobOperator.in_background = False
        for _ in range(times):
            while next(job) != status:
                pass
        return job

    yield start
    JobOperator.running = None


def test_a_worker_that_is_killed_in_mid_room_costs_nothing(begin):
    floor = furnished_floor()
    before, job = layout(), begin(floor, "Furnishing", 3)
    backend.worker().process.kill()
    with pytest.raises(ClipLayoutError, match="ended early"):
        finish(job)
    assert layout() == before
    JobOperator.running = None
    assert ops.shuffle() == {"FINISHED"}


def test_undo_stops_a_job(begin):
    floor = add_floor(rectangle(4, 4))
    bpy.ops.ed.undo_push()
    before = data_blocks()
    add_box("Late", (9, 9, 0), (1, 1, 1))
    bpy.ops.ed.undo_push()
    job = begin(floor)
    assert placed()
    bpy.ops.ed.undo()
    assert JobOperator.running is None and next(job, None) is None and data_blocks() == before


@pytest.mark.parametrize("furnished", [False, True])
def test_deleting_the_floor_stops_a_job_and_leaves_the_rest(begin, furnished):
    floor = furnished_floor() if furnished else add_floor(rectangle(4, 4))
    before, job = set(bpy.data.objects.keys()), begin(floor)
    bpy.ops.object.delete()
    with pytest.raises((ClipLayoutError, ReferenceError), match="removed"):
        finish(job)
    assert set(bpy.data.objects.keys()) | {"Floor"} == before


def test_moving_the_floor_stops_a_job(begin):
    job = begin(floor := add_floor(rectangle(4, 4)), "Furnishing", 3)
    floor.location.x += 2
    with pytest.raises(ClipLayoutError, match="Floor was moved"):
        finish(job)
    assert not placed()


def test_a_piece_that_is_moved_during_a_job_is_not_removed(begin):
    job = begin(furnished_floor())
    bpy.data.objects["Bed"].location.x += 0.1
    before = layout()
    with pytest.raises(ClipLayoutError, match="Bed was changed meanwhile"):
        finish(job)
    assert layout() == before


def test_opening_another_file_stops_a_job(begin, tmp_path):
    add_floor(rectangle(5, 4), "Other floor")
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "other.blend"))
    job = begin(add_floor([(x + 9, y) for x, y in rectangle(4, 4)]))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "other.blend"))
    assert next(job, None) is None and bpy.data.objects.keys() == ["Other floor"]
    assert ops.furnish_room() == {"FINISHED"}


def test_in_edit_mode_the_selected_faces_are_the_room():
    select(add_mesh("Slab", [level(0, 0, 4, 4), level(4, 0, 10, 4)]))
    bpy.ops.object.mode_set(mode="EDIT")
    with pytest.raises(RuntimeError, match="Switch to Object Mode"):
        ops.shuffle()
    bpy.ops.mesh.select_all(action="DESELECT")
    bpy.ops.object.mode_set(mode="OBJECT")
    bpy.context.object.data.polygons[0].select = True
    bpy.ops.object.mode_set(mode="EDIT")
    ops.furnish_room(room_type="bedroom")
    for again in (False, True):
        if again:
            select(*placed("bed"))
            ops.shuffle()
        assert placed("bed") and max(world_vertices(obj)[:, 0].max() for obj in placed()) < 4


def test_linked_objects_count_and_are_never_changed(tmp_path):
    furnished_floor()
    add_box("Piano", (6, 1, 0.6), (1.5, 1.5, 1.2))
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "set.blend"))
    bpy.ops.wm.read_homefile(use_empty=True)
    with bpy.data.libraries.load(str(tmp_path / "set.blend"), link=True) as (_, wanted):
        wanted.objects = ["Floor", "Bed", "Piano"]
    floor, bed, piano = wanted.objects
    for obj in wanted.objects:
        bpy.context.scene.collection.objects.link(obj)
    select(floor)
    ops.furnish_room(room_type="bedroom")
    assert placed("bed") == [bed] and placed("nightstand")
    ops.clear()
    assert placed() == [bed]
    select(bed)
    with pytest.raises(RuntimeError, match="linked from another file"):
        ops.replace_with_prompt(prompt="blue")
    beside = add_floor([(x + 5, y) for x, y in rectangle(4, 4)], "Plane")
    assert [piece.id for piece in room_on(beside).objects] == ["Piano"]
    select(piano)
    ops.mark(role="IGNORE")
    assert not room_on(beside).objects


def test_an_instanced_collection_is_an_obstacle():
    collection = bpy.data.collections.new("Piano")
    collection.objects.link(piano := add_box("Body", (0, 0, 0.6), (1.4, 0.6, 1.2)))
    bpy.context.scene.collection.objects.unlink(piano)
    bpy.ops.object.collection_instance_add(collection="Piano", location=(2, 2, 0))
    (piece,) = room_on(add_floor(rectangle(4, 4))).objects
    assert (piece.id, piece.center) == ("Piano", (2, 2, 0.6))


def test_what_is_hidden_and_still_renders_is_still_there():
    STYLES["blocks"]()
    for wall in bpy.data.objects[1:8]:
        wall.hide_set(True)
    draft = add_box("Draft", (2, 2, 0.5), (3, 3, 1))
    draft.hide_set(True)
    draft.hide_render = True
    assert [len(room.objects) for room in found_rooms()] == [0] * 4
    draft.hide_render = False
    assert sorted(len(room.objects) for room in found_rooms()) == [0, 0, 0, 1]


def test_letters_metaballs_and_modifiers_that_only_render_are_there_but_a_flat_label_is_not():
    floor = add_floor(rectangle(8, 6))
    add_box("Crates", (1, 1, 0.5), (1, 1, 1)).modifiers.new("Array", "ARRAY").show_viewport = False
    bpy.ops.object.metaball_add(radius=1, location=(5, 1, 0.5))
    bpy.ops.object.text_add(location=(1, 4, 0), rotation=(1.57, 0, 0))
    bpy.context.object.data.extrude = 0.2
    bpy.ops.object.text_add(location=(5, 4, 0.01))
    widths = {piece.id: max(piece.size) for piece in room_on(floor).objects}
    assert widths == pytest.approx({"Crates": 2, "Mball": 1.1, "Text": 1.9}, abs=0.1)


def in_a_collection(obj):
    bpy.context.scene.collection.children.link(collection := bpy.data.collections.new("Props"))
    obj.users_collection[0].objects.unlink(obj)
    collection.objects.link(obj)
    return collection


@pytest.mark.parametrize("how", ["eye", "monitor", "collection's eye", "collection's monitor"])
@pytest.mark.parametrize("what", ["mesh", "array", "instance"])
def test_a_hidden_object_has_its_whole_shape(how, what, tmp_path):
    add_floor(rectangle(5, 4))
    piano = add_box("Piano", (2, 2, 0.6), (2, 1, 1.2))
    if what == "array":
        piano.scale.x, piano.location.x = 0.5, 1.5
        piano.modifiers.new("Array", "ARRAY")
    elif what == "instance":
        bpy.context.scene.collection.children.unlink(source := in_a_collection(piano))
        bpy.ops.object.collection_instance_add(collection=source.name)
        piano = bpy.context.object
    collection = in_a_collection(piano)
    if how == "eye":
        piano.hide_set(True)
    else:
        layer = bpy.context.view_layer.layer_collection.children[collection.name]
        {"monitor": piano, "collection's eye": layer, "collection's monitor": collection}[how].hide_viewport = True
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "room.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "room.blend"))
    before = data_blocks()
    (piece,) = room_on(bpy.data.objects["Floor"]).objects
    assert (*piece.center, *sorted(piece.size)) == pytest.approx((2, 2, 0.6, 1, 1.2, 2), abs=0.01)
    assert data_blocks() == before
    bpy.context.scene.collection.children[0].hide_render = True
    assert not room_on(bpy.data.objects["Floor"]).objects


def test_the_add_on_can_be_disabled_in_mid_job_and_enabled_again(begin):
    floor = furnished_floor()
    select(*placed("bed"))
    ops.lock()
    before, handlers = layout(), len(bpy.app.handlers.undo_pre)
    begin(floor)
    clip_layout_addon.unregister()
    try:
        assert layout() == before and len(bpy.app.handlers.undo_pre) == handlers - 1
    finally:
        clip_layout_addon.register()
    ops.shuffle()
    assert layout(placed("bed")) == {"Bed": before["Bed"]} and bpy.context.scene.clip_layout.rooms.keys() == ["Bedroom"]


def test_a_saved_flat_opens_complete_without_the_add_on(tmp_path):
    STYLES["blocks"]()
    ops.furnish_flat()
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "flat.blend"))
    script = f"""
import bpy
bpy.ops.wm.open_mainfile(filepath={str(tmp_path / "flat.blend")!r})
pieces = [obj for obj in bpy.context.scene.objects if "clip_layout_kind" in obj]
assert len(pieces) == {len(placed())} and all(obj.data.polygons and all(obj.data.materials) for obj in pieces)
assert not bpy.data.libraries and all(image.packed_file for image in bpy.data.images if image.users)
"""
    done = python("-c", script)
    assert done.returncode == 0, done.stderr


def add_dense_sheet(name, side, location, size):
    """A bumpy sheet of side × side quads."""
    x, y = np.meshgrid(*[np.linspace(-0.5, 0.5, side + 1)] * 2)
    first = (np.arange(side)[:, None] * (side + 1) + np.arange(side)).ravel()
    mesh = bpy.data.meshes.new(name)
    mesh.vertices.add(x.size), mesh.loops.add(4 * side**2), mesh.polygons.add(side**2)
    mesh.vertices.foreach_set("co", np.stack([x, y, np.sin(20 * x) * np.sin(20 * y) / 2], axis=-1).astype("f4").ravel())
    mesh.loops.foreach_set("vertex_index", (first[:, None] + [0, 1, side + 2, side + 1]).astype("i4").ravel())
    mesh.polygons.foreach_set("loop_start", np.arange(0, 4 * side**2, 4, dtype="i4"))
    mesh.update()
    bpy.context.scene.collection.objects.link(obj := bpy.data.objects.new(name, mesh))
    obj.location, obj.scale = location, size
    return obj


def test_five_million_triangles_of_other_things_are_no_hindrance():
    STYLES["blocks"]()
    add_dense_sheet("Hills", 1225, (90, 0, 0), (120, 120, 8))
    add_dense_sheet("Sculpture", 710, (2.6, 3, 0.6), (1, 1, 1.2))
    shrub = add_dense_sheet("Shrub", 23, (0, -5, 1), (1, 1, 2))
    for n in range(1000):
        bpy.context.scene.collection.objects.link(copy := shrub.copy())
        copy.location.xy = n % 40 - 15, -5 - n // 40
    assert sum(2 * len(obj.data.polygons) for obj in bpy.data.objects) > 5_000_000
    living, *others = found_rooms()
    assert len(others) == 3 and [piece.id for piece in living.objects] == ["Sculpture"]
    select(bpy.data.objects["Cube"])
    ops.furnish_room(room_type="living_room")
    standing = [obj for obj in placed() if obj["clip_layout_kind"] != "ceiling_lamp"]
    assert placed("sofa") and all(
        np.abs(world_vertices(obj)[:, :2] - (2.6, 3)).max(axis=1).min() > 0.5 for obj in standing
    )
