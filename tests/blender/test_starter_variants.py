"""The further sofas, chairs and lamps keep to what their boxes and outlines promise."""

import bpy
import numpy as np
import pytest
from mathutils.bvhtree import BVHTree

from clip_layout_addon.blender.build.starter import assemble, variants
from clip_layout_addon.blender.meshes import vertices
from clip_layout_addon.domain.finish import ROLES
from clip_layout_addon.finishes.palettes import PLAIN
from clip_layout_addon.library.starter import DESIGNS, Design


def designs(shape: str) -> list[Design]:
    found = [one for one in DESIGNS.values() if one.palette == PLAIN and f"{one.asset.kind} {one.shape}" == shape]
    assert len(found) >= 12
    return found


def points(design: Design) -> np.ndarray:
    return vertices(assemble(design, design.asset.size).to_mesh("Test", design.asset.size))


@pytest.mark.parametrize("shape", variants.BUILDERS)
def test_a_shape_fills_its_box_without_being_stretched(shape: str) -> None:
    for design in designs(shape):
        parts = assemble(design, design.asset.size)
        assert np.ptp(parts.bounds(), axis=0) == pytest.approx(design.asset.size, rel=0.04), design.asset.id
        assert set(parts.roles) <= set(ROLES)


@pytest.mark.parametrize(("shape", "hand"), [("sofa corner left", -1), ("sofa corner right", 1)])
def test_a_corner_sofa_stays_inside_its_l(shape: str, hand: int) -> None:
    for design in designs(shape):
        (width, depth, _), cloud = design.asset.size, points(design)
        chaise = cloud[cloud[:, 1] < depth / 2 - 0.93, 0] * hand
        assert chaise.min() == pytest.approx(width / 2 - 0.9, abs=0.015), design.asset.id


@pytest.mark.parametrize("shape", ["chair carver", "chair office"])
def test_arms_pass_under_a_table(shape: str) -> None:
    for design in designs(shape):
        cloud = points(design)
        assert 0.62 < cloud[cloud[:, 1] < 0.08, 2].max() < 0.66, design.asset.id


@pytest.mark.parametrize("shape", [shape for shape in variants.BUILDERS if "lamp" in shape])
def test_light_gets_out_of_a_lamp(shape: str) -> None:
    ways = np.random.default_rng(0).normal(size=(100, 3)).tolist()
    for design in designs(shape):
        parts = assemble(design, design.asset.size)
        mesh = parts.to_mesh("Test", design.asset.size)
        opaque = [face.vertices[:] for face in mesh.polygons if parts.roles[face.material_index] != "shade"]
        tree = BVHTree.FromPolygons(vertices(mesh).tolist(), opaque)
        assert sum(tree.ray_cast((0, 0, parts.bulb), way)[0] is None for way in ways) > 20, design.asset.id
        bpy.data.meshes.remove(mesh)
