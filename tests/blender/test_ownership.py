"""A piece is the add-on's only while nothing about it has changed and nothing else refers to it."""

import random

import bpy
import pytest
from helpers import ROOT, python
from mathutils import Matrix
from scenes import add_box, furnished_floor, layout, placed, select

import clip_layout_addon
from clip_layout_addon.blender.keep import fingerprints
from clip_layout_addon.blender.keep.hierarchy import objects_of
from clip_layout_addon.blender.keep.ownership import Audit

ops = bpy.ops.clip_layout


@pytest.fixture(scope="module")
def saved_room(addon, tmp_path_factory):
    bpy.ops.wm.read_homefile(use_empty=True)
    furnished_floor()
    bpy.ops.wm.save_as_mainfile(filepath=(path := str(tmp_path_factory.mktemp("ownership") / "room.blend")))
    return path


@pytest.fixture
def bed(saved_room):
    bpy.ops.wm.open_mainfile(filepath=saved_room)
    return placed("bed")[0]


def claims():
    bpy.context.view_layer.update()
    audit = Audit()
    return {root.name: reason for root in placed() if (reason := audit.claim(root))}


def image_of(obj):
    return next(node.image for m in obj.data.materials for node in m.node_tree.nodes if node.type == "TEX_IMAGE")


def shader_of(obj):
    return next(node for node in obj.data.materials[0].node_tree.nodes if node.type == "BSDF_PRINCIPLED")


def cube():
    return add_box("Cube", (20, 20, 0), (1, 1, 1))


def paint(bed, pack=False):
    image_of(bed).pixels[0] = 0.123
    if pack:
        image_of(bed).pack()


def rewire(bed):
    tree, shader = bed.data.materials[0].node_tree, shader_of(bed)
    tree.links.remove(shader.outputs[0].links[0])


def to_another_collection(bed):
    bpy.context.scene.collection.children.link(mine := bpy.data.collections.new("Mine"))
    bed.users_collection[0].objects.unlink(bed)
    mine.objects.link(bed)


def drive(owner, path, bed):
    owner.driver_add(path).driver.variables.new().targets[0].id = bed


def in_a_node_tree(bed):
    bpy.data.node_groups.new("Scatter", "GeometryNodeTree").nodes.new("GeometryNodeObjectInfo").inputs[
        0
    ].default_value = bed


def instance_its_collection(bed):
    bpy.ops.object.collection_instance_add(collection=bed.users_collection[0].name, location=(30, 0, 0))


EDITS = {
    "unsaved paint": paint,
    "packed paint": lambda bed: paint(bed, pack=True),
    "colour space": lambda bed: setattr(image_of(bed).colorspace_settings, "name", "Non-Color"),
    "new node": lambda bed: bed.data.materials[0].node_tree.nodes.new("ShaderNodeRGB"),
    "link": rewire,
    "socket": lambda bed: setattr(shader_of(bed).inputs["Subsurface Radius"], "default_value", (1, 1, 1)),
    "add-on setting": lambda bed: setattr(bed.cycles, "shadow_terminator_offset", 0.5),
    "uv": lambda bed: setattr(bed.data.uv_layers[0].data[5], "uv", (9, 9)),
    "vertex group": lambda bed: bed.vertex_groups.new(),
    "empty attribute": lambda bed: bed.data.attributes.new("Wear", "FLOAT", "POINT"),
    "seam": lambda bed: setattr(bed.data.edges[0], "use_seam", True),
    "flat shading": lambda bed: bed.data.shade_flat(),
    "shape key": lambda bed: bed.shape_key_add(),
    "keyframe": lambda bed: bed.keyframe_insert("location"),
    "custom property": lambda bed: bed.__setitem__("price", 300),
    "property of its mesh": lambda bed: bed.data.__setitem__("maker", {"name": "x"}),
    "name": lambda bed: setattr(bed, "name", "Hero"),
    "collection": to_another_collection,
    "second collection": lambda bed: bpy.context.scene.collection.objects.link(bed),
    "parent": lambda bed: setattr(bed, "parent", bpy.data.objects["Floor"]),
    "asset": lambda bed: bed.asset_mark(),
    "its material as an asset": lambda bed: bed.data.materials[0].asset_mark(),
    "hidden in another view layer": lambda bed: bed.hide_set(True, view_layer=bpy.context.scene.view_layers.new("B")),
    "second scene": lambda bed: bpy.data.scenes.new("Shot").collection.objects.link(bed),
    "linked copy of the scene": lambda bed: bpy.context.scene.copy(),
    "modifier": lambda bed: setattr(cube().modifiers.new("Cut", "BOOLEAN"), "object", bed),
    "constraint": lambda bed: setattr(cube().constraints.new("TRACK_TO"), "target", bed),
    "camera's focus": lambda bed: setattr(bpy.data.cameras.new("Camera").dof, "focus_object", bed),
    "driver": lambda bed: drive(cube(), "hide_render", bed),
    "driver of the scene": lambda bed: drive(bpy.context.scene, "audio_volume", bed),
    "property of the scene": lambda bed: bpy.context.scene.__setitem__("hero", bed),
    "keying set": lambda bed: bpy.context.scene.keying_sets.new().paths.add(bed, "location"),
    "node tree": in_a_node_tree,
    "instanced collection": instance_its_collection,
    "collection as an asset": lambda bed: bed.users_collection[0].asset_mark(),
}


@pytest.mark.parametrize("edit", EDITS)
def test_any_edit_or_use_makes_a_piece_the_users(bed, edit):
    EDITS[edit](bed)
    assert bed.name in claims()


def enter_edit_mode(bed):
    select(bed)
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.select_all(action="INVERT")
    bpy.ops.object.mode_set(mode="OBJECT")


def undo(bed):
    bpy.ops.ed.undo_push()
    bed["price"], bed.data.vertices[0].co.z = 1, 5
    bed.data.update()
    bed.update_tag()
    bpy.ops.ed.undo_push()
    bpy.ops.ed.undo()


def render(bed):
    scene = bpy.context.scene
    bpy.ops.object.camera_add(location=(2, 2, 9))
    scene.camera, scene.render.engine, scene.cycles.samples = bpy.context.object, "CYCLES", 1
    scene.render.resolution_x, scene.render.resolution_y, scene.cycles.use_denoising = 8, 8, False
    bpy.ops.render.render()


HARMLESS = {
    "opening the file": lambda bed: None,
    "Edit Mode": enter_edit_mode,
    "undo": undo,
    "a render": render,
    "a glTF export": lambda bed: bpy.ops.export_scene.gltf(filepath=bpy.data.filepath + ".glb"),
    "a look at an add-on's settings": lambda bed: bed.cycles,
    "clicking a node": lambda bed: setattr(shader_of(bed), "select", False),
    "renaming the collection": lambda bed: setattr(bed.users_collection[0], "name", "Guest room"),
    "using its material": lambda bed: cube().data.materials.append(bed.data.materials[0]),
    "a second view layer": lambda bed: bpy.context.scene.view_layers.new("B"),
}


@pytest.mark.parametrize("deed", HARMLESS)
def test_untouched_pieces_stay_ours(bed, deed):
    HARMLESS[deed](bed)
    assert claims() == {}


def test_a_material_that_the_user_has_borrowed_outlasts_its_pieces(bed):
    (mine := cube()).data.materials.append(material := bed.data.materials[0])
    ops.clear(everywhere=True)
    assert not placed() and mine.data.materials[0] == material and len(bpy.data.materials) == 1


def test_unlocking_one_piece_does_not_hand_back_those_that_share_its_edit(bed):
    bed.data.materials[0].roughness = 0.123
    sharing = claims().keys() - {bed.name}
    select(bed)
    ops.lock(lock=False)
    assert sharing and claims().keys() == sharing


def test_a_replaced_piece_is_kept_for_what_uses_it(bed, clip_weights):
    (cut := cube().modifiers.new("Cut", "BOOLEAN")).object = bed
    select(bed)
    ops.replace_with_prompt(prompt="a single bed")
    assert cut.object == bed and bed.hide_render and len(placed("bed")) == 2


def test_replace_leaves_another_scene_as_it_was(bed, clip_weights):
    (shot := bpy.data.scenes.new("Shot")).collection.children.link(props := bpy.data.collections.new("Props"))
    props.objects.link(bed)
    select(bed)
    ops.replace_with_prompt(prompt="a single bed")
    assert list(shot.objects) == [bed] and not bed.hide_render
    assert len(placed("bed")) == 1 and bed not in placed()


@pytest.mark.parametrize("parented", [True, False])
def test_replace_leaves_keyframed_objects_where_it_put_them(bed, clip_weights, parented):
    stand = placed("nightstand")[0]
    for rider in placed():
        if "clip_layout_seat" in rider:
            bpy.data.batch_remove(objects_of(rider))
    stand.scale.z *= 0.9 / stand.dimensions.z
    clock = add_box("Clock", (*stand.location.xy, 0.95), (0.1, 0.1, 0.1))
    if parented:
        clock.parent, clock.matrix_parent_inverse = stand, stand.matrix_world.inverted()
    clock.keyframe_insert("location", frame=1)
    select(stand)
    ops.replace_with_prompt(prompt="a smaller nightstand")
    bpy.context.scene.frame_set(2)
    assert bpy.context.object.dimensions.z < 0.8
    assert clock.matrix_world.translation.z == pytest.approx(bpy.context.object.dimensions.z + 0.05, abs=0.02)


def test_a_keyframed_child_passes_to_the_successor_without_moving(bed, clip_weights):
    tag = add_box("Tag", (0, 0, 5), (0.1, 0.1, 0.1))
    tag.parent = bed
    for frame in (1, 9):
        tag.location.x = frame
        tag.keyframe_insert("location", frame=frame)

    def path():
        return [x for frame in (1, 5, 9) for x in (bpy.context.scene.frame_set(frame) or tag.matrix_world.translation)]

    before = path()
    select(bed)
    ops.replace_with_prompt(prompt="a sofa")
    assert tag.parent == placed("sofa")[0] and path() == pytest.approx(before, abs=1e-4)


def test_what_another_blender_adds_drops_or_rewrites_is_no_edit(saved_room, monkeypatch):
    """The room is made as by an older Blender, which lacks some properties and has others."""
    read = fingerprints.Reading

    def older(block):
        reading = read(block)
        root = dict(zip(*reading.rows[""], strict=True))
        root["since_dropped"] = 1
        for name in ("pass_index", "show_name", "specular_factor"):
            root.pop(name, None)
        if "roughness" in root:
            root["roughness"] = "old"
        reading.rows = {path: row for path, row in reading.rows.items() if "Thin Film IOR" not in path}
        reading.rows[""] = tuple(root), list(root.values())
        for names, values in (row for path, row in reading.rows.items() if path.endswith("[Metallic]")):
            values[names.index("name")] = "Metal"
        return reading

    bpy.ops.wm.read_homefile(use_empty=True)
    with monkeypatch.context() as patch:
        patch.setattr(fingerprints, "Reading", older)
        patch.setattr(fingerprints, "BLENDER", (4, 0, 0))
        furnished_floor()
    bed, lamp = placed("bed")[0], placed("ceiling_lamp")[0]
    assert len(claims()) == len(placed()), "a change that is not known to be Blender's is the user's"
    monkeypatch.setattr(fingerprints, "_REWRITTEN", {"roughness": ((4, 1), "old", bed.data.materials[0].roughness)})
    assert claims() == {}
    bed.pass_index, lamp.children[0].data.energy = 3, 1
    assert claims().keys() == {bed.name, lamp.name}
    shader_of(rug := placed("rug")[0]).inputs["Thin Film IOR"].default_value = 2
    assert rug.name in claims()


def test_a_number_that_a_later_blender_has_dropped_is_no_edit(bed, monkeypatch):
    light, read = placed("ceiling_lamp")[0].children[0].data, fingerprints.Reading

    def later(block):
        reading = read(block)
        root = dict(zip(*reading.rows[""], strict=True))
        del root["specular_factor"]
        reading.rows[""] = tuple(root), list(root.values())
        return reading

    with monkeypatch.context() as patch:
        patch.setattr(fingerprints, "Reading", later)
        patch.setattr(fingerprints, "BLENDER", (99, 0, 0))
        fingerprints.Fingerprints().record(light)
    for value in (0, 0.5):
        light.specular_factor = value
        assert fingerprints.Fingerprints().is_as_recorded(light) == (value == 0)


# Setting these changes nothing that is saved, or only what is selected.
NO_EDITS = {"tag", "use_extra_user", "is_runtime_data", "select", "file_format", "resolution", "pixels"}


def other_value(prop, value, rng):
    if prop.type == "ENUM":
        others = [name for name in prop.enum_items.keys() if name != value]  # noqa: SIM118
        return rng.choice(others) if others and not prop.is_enum_flag else value
    if getattr(prop, "is_array", False):
        if isinstance(value, Matrix):
            return Matrix.Translation((0, 0, 0.002)) @ value
        return [step(prop, item, rng) for item in value]
    return step(prop, value, rng)


def step(prop, value, rng):
    if prop.type == "BOOLEAN":
        return not value
    if prop.type == "STRING":
        return value + "x"
    change = 1 if prop.type == "INT" else rng.uniform(0.02, 0.2)
    return value + change if value + change <= prop.soft_max else value - change


def edit_at_random(rng):
    """Returns the piece, and a function that says whether the edit is still there."""
    while True:
        root = rng.choice(placed())
        materials = list(root.data.materials)
        nodes = [node for material in materials for node in material.node_tree.nodes]
        owners = [
            objects_of(root),
            [obj.data for obj in objects_of(root)],
            materials,
            [node.image for node in nodes if node.type == "TEX_IMAGE"],
            [socket for node in nodes for socket in (node, *node.inputs)],
        ]
        struct = rng.choice(rng.choice([group for group in owners if group]))
        prop = rng.choice([p for p in struct.bl_rna.properties if p.type not in ("POINTER", "COLLECTION")])
        if prop.is_readonly or (name := prop.identifier) in NO_EDITS or name.startswith("bl_"):
            continue
        before = repr(getattr(struct, name)[:] if getattr(prop, "is_array", False) else getattr(struct, name))
        try:
            setattr(struct, name, other_value(prop, getattr(struct, name), rng))
        except (AttributeError, RuntimeError, TypeError):  # Blender refuses it for this block
            continue
        bpy.context.view_layer.update()

        def value(struct=struct, name=name, prop=prop):
            return repr(getattr(struct, name)[:] if getattr(prop, "is_array", False) else getattr(struct, name))

        if (after := value()) != before:
            return root, f"{struct!r}.{name}", lambda value=value, after=after: value() == after


def test_every_writable_property_counts(saved_room):
    for seed in range(150):
        bpy.ops.wm.open_mainfile(filepath=saved_room)
        root, edited, _ = edit_at_random(random.Random(seed))
        assert Audit().claim(root), edited


@pytest.mark.parametrize("seed", range(6))
def test_no_button_loses_a_random_edit_and_each_still_changes_the_rest(bed, seed, clip_weights):
    root, edited, is_still_there = edit_at_random(random.Random(1000 + seed))
    theirs = layout([bpy.data.objects[name] for name in claims()])
    assert root.name in theirs, edited
    for button in (
        ops.restyle,
        ops.rearrange,
        ops.shuffle,
        ops.furnish_room,
        ops.furnish_flat,
        ops.add_piece,
        ops.clear,
    ):
        select(bpy.data.objects["Floor"])
        bpy.context.scene.clip_layout.seed += 2
        before = layout()
        try:
            button()
            assert layout() != before
        except RuntimeError as error:
            assert "No other arrangement" in str(error) or "no place" in str(error)
        assert layout().items() >= theirs.items() and is_still_there(), edited
    assert len(placed()) <= 2 * len(theirs), "only what carries them stays as well"
    if root.visible_get() and not root.hide_select and claims()[root.name] == "edited":
        select(root)
        ops.replace_with_prompt(prompt="royal blue")
        assert root.name in bpy.context.scene.objects and is_still_there(), edited


def test_the_pieces_in_a_batchs_scene_are_untouched(addon, pack_library, tmp_path):
    options = ["--format", "blend", "--library", pack_library, "--library", "starter", "--use", "nightstand.obj"]
    assert python(ROOT / "scripts/batch_synth.py", *options, "--count", 1, "--out", tmp_path).returncode == 0
    bpy.ops.wm.open_mainfile(filepath=str(next(tmp_path.glob("*.blend"))))
    assert "pack/nightstand.obj" in {root["clip_layout_asset"] for root in placed()} and claims() == {}


def test_the_handlers_go_with_the_add_on(addon):
    count = len(bpy.app.handlers.depsgraph_update_post)
    clip_layout_addon.unregister()
    assert len(bpy.app.handlers.depsgraph_update_post) < count
    clip_layout_addon.register()
