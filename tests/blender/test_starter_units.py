"""Kitchen modules join up at any width, and the further tables and storage are true to their boxes."""

import bpy
import numpy as np
import pytest
from mathutils import Vector
from mathutils.bvhtree import BVHTree

from clip_layout_addon.blender.build.starter import assemble, kitchen, sundries
from clip_layout_addon.library.starter import DESIGNS, FAMILIES, MODELS, PLAIN

BASE_UNITS = ("counter-doors", "counter-drawers", "sink-80", "stove-60", "stove-hob", "dishwasher-60", "fridge-low")
HIGH_UNITS = ("tall_cabinet-larder", "tall_cabinet-oven", "fridge-fitted", "wall_cabinet-doors")
FILLERS = ("counter-filler", "tall_cabinet-filler", "wall_cabinet-filler")
DOWN, BACK = (0, 0, -1), (0, 1, 0)

each_family = pytest.mark.parametrize("family", FAMILIES)


class Built:
    """A model at its own size, or cut to a width and a height."""

    def __init__(self, family: str, model: str, width: float | None = None, height: float | None = None) -> None:
        design = DESIGNS[f"starter/{family}/{PLAIN}/{model}"]
        own = design.asset.size
        self.size = (width or own[0], own[1], height or own[2])
        parts = assemble(design, self.size)
        natural = np.ptp(np.concatenate([part[0] for part in parts._parts]), axis=0)
        self.stretch = np.abs(natural - self.size).max()
        mesh = parts.to_mesh("Test", self.size)
        self.roles = [parts.roles[face.material_index] for face in mesh.polygons]
        self.tree = BVHTree.FromPolygons([v.co[:] for v in mesh.vertices], [f.vertices[:] for f in mesh.polygons])
        bpy.data.meshes.remove(mesh)

    def hit(self, start: tuple[float, ...], direction: tuple[float, ...]) -> tuple[str, Vector]:
        point, _, face, _ = self.tree.ray_cast(start, direction)
        return self.roles[face], point


@each_family
def test_every_model_fills_its_box(family):
    keys = kitchen.BUILDERS.keys() | sundries.BUILDERS.keys()
    models = {model.id: f"{model.kind} {shape}".strip() for model, shape in MODELS.items()}
    assert keys <= set(models.values())
    assert [model for model, key in models.items() if key in keys and Built(family, model).stretch > 0.012] == []


@each_family
@pytest.mark.parametrize("width", [0.3, 1.2])
def test_worktop_and_plinth_run_on_to_both_ends(family, width):
    for model in (*BASE_UNITS, "counter-left", "counter-right"):
        unit = Built(family, model, width)
        assert unit.stretch < 1e-4, model
        for end in (0.0005 - width / 2, width / 2 - 0.0005):
            for y in (-0.2995, 0.2995):
                role, point = unit.hit((end, y, 2), DOWN)
                assert (role, point.z) == ("worktop", pytest.approx(0.9, abs=1e-4)), model
            if model in BASE_UNITS:
                assert unit.hit((end, -1, 0.05), BACK)[1].y == pytest.approx(-0.21, abs=1e-4), model


@each_family
def test_what_is_cut_to_fit_is_not_stretched(family):
    cuts = [(model, width, None) for model in HIGH_UNITS for width in (0.3, 1.2)]
    cuts += [(model, 0.02, None) for model in FILLERS]
    assert [cut for cut in cuts if Built(family, *cut).stretch > 1e-4] == []
    cuts = [("hood-60", 0.3, 0.5), ("hood-60", 1.2, 1.6), ("wardrobe-built-in", 0.5, 2), ("wardrobe-built-in", 4, 3)]
    assert [cut for cut in cuts if Built(family, *cut).stretch > 0.01] == []


@pytest.mark.parametrize(("model", "side"), [("counter-left", -1), ("counter-right", 1)])
def test_a_corner_meets_the_other_run(model, side):
    unit = Built("nordic", model)
    for z, setback in ((0.5, 0.032), (0.05, 0.09)):
        point = unit.hit((-side, -0.299, z), (side, 0, 0))[1]
        assert point.x == pytest.approx(side * (0.55 - 0.6 + setback), abs=1e-4)


def test_a_sink_has_a_bowl():
    role, point = Built("nordic", "sink-80").hit((0.15, 0, 2), DOWN)
    assert (role, point.z) == ("appliance", pytest.approx(0.73, abs=1e-3))


@each_family
def test_a_seat_tucks_under(family):
    seats = {"desk-office": 0.6, "desk-dressing": 0.5, "dining_table-bar": 0.68}
    seats |= {"dining_table-meeting": 0.6, "dining_table-cafe": 0.6}
    for model, seat in seats.items():
        table = Built(family, model)
        for x in (-0.22, 0, 0.22):
            for z in np.linspace(0.05, seat, 8):
                assert table.tree.ray_cast((x, -table.size[1] / 2, z), BACK, 0.25)[0] is None, model
