"""Beds, sofas, rugs and curtains are soft, and still carry things."""

import bpy
import numpy as np
import pytest
from mathutils.bvhtree import BVHTree
from numpy.lib.stride_tricks import sliding_window_view

from clip_layout_addon.blender.build.starter import Workshop
from clip_layout_addon.blender.meshes import vertices
from clip_layout_addon.library.starter import DESIGNS, FAMILIES

STEP = 0.04


def built(family: str, model: str) -> bpy.types.Mesh:
    return Workshop().build(DESIGNS[f"starter/{family}/plain/{model}"]).mesh


def heights(mesh: bpy.types.Mesh) -> np.ndarray:
    """Of what is seen from above, on a grid."""
    points = vertices(mesh)
    tree = BVHTree.FromPolygons(points.tolist(), [face.vertices[:] for face in mesh.polygons])
    xs, ys = (np.arange(low + STEP / 2, high, STEP) for low, high in np.percentile(points[:, :2], (0, 100), 0).T)
    hits = [[tree.ray_cast((x, y, 3), (0, 0, -1))[0] for y in ys] for x in xs]
    return np.array([[hit.z if hit else np.nan for hit in row] for row in hits])


def most_level(field: np.ndarray, width: float, depth: float) -> float:
    return float(np.nanmin(np.ptp(sliding_window_view(field, (round(width / STEP), round(depth / STEP))), axis=(2, 3))))


@pytest.mark.parametrize(("family", "model"), list(zip(FAMILIES, ["160", "90", "180", "120"] * 3, strict=True)))
def test_a_bed_is_creased_but_for_a_level_patch(family: str, model: str) -> None:
    field = heights(built(family, f"bed-{model}"))
    assert most_level(field, 0.5, 0.4) < 0.003
    assert most_level(field, 0.66, 0.6) > 0.015


SOFAS = ["190", "230", "left-250", "low-220", "shelter-210", "270", "right-300", "190", "low-180", "230", "190", "270"]


@pytest.mark.parametrize(("family", "model"), list(zip(FAMILIES, SOFAS, strict=True)))
def test_a_sofa_has_a_level_seat(family: str, model: str) -> None:
    assert most_level(heights(built(family, f"sofa-{model}")), 0.44, 0.36) < 0.003


@pytest.mark.parametrize("family", ["nordic", "minimal"])
def test_a_rug_is_as_high_as_its_box_up_to_its_edge(family: str) -> None:
    assert heights(built(family, "rug-180"))[2:-2, 1:-1] == pytest.approx(0.012, abs=0.0005)


def test_sheers_let_light_through_and_leave_the_middle_open() -> None:
    mesh = built("classic", "curtain-pair")
    (slot,) = (n for n, material in enumerate(mesh.materials) if material.diffuse_color[3] < 0.7)
    across = np.abs([face.center.x for face in mesh.polygons if face.material_index == slot])
    assert 0.25 < across.min() < 0.5 < 0.8 < across.max()
