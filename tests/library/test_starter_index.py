"""The starter's index: its measured surfaces against the real meshes, and its palettes."""

from itertools import product

import bpy
import numpy as np
import pytest
import torch
from mathutils.bvhtree import BVHTree
from torch.nn.functional import normalize

from clip_layout_addon.blender.build.starter import assemble
from clip_layout_addon.domain.asset import Asset
from clip_layout_addon.finishes.palettes import PALETTES, PLAIN
from clip_layout_addon.library import index
from clip_layout_addon.library.choices import Choices
from clip_layout_addon.library.offsets import offset
from clip_layout_addon.library.starter import DESIGNS, FAMILIES, THING_DESIGNS

MODELS = (
    "bookcase-open-160", "bookcase-open-low-100", "bookcase-toy", "wall_shelf-80", "desk-dressing", "basin-80",
    "dining_table-round", "coffee_table-115", "sideboard-console-110", "tv_stand-170", "bathtub-170", "sink-80",
)  # fmt: skip


@pytest.fixture(scope="module")
def library():
    return index.load_library()


def faults(asset: Asset) -> list[str]:
    mesh = assemble(DESIGNS[asset.id], asset.size).to_mesh("Subject", asset.size)
    tree = BVHTree.FromPolygons([v.co for v in mesh.vertices], [t.vertices[:] for t in mesh.loop_triangles])
    bpy.data.meshes.remove(mesh)
    found = []
    for level in asset.surfaces:
        (left, near, right, far), start = level["box"], level["height"] + 0.0005
        points = list(product(np.linspace(left, right, 9), np.linspace(near, far, 7)))
        if any(tree.ray_cast((x, y, start), (0, 0, 1), (level["headroom"] or 9) - 0.001)[0] for x, y in points):
            found.append(f"{asset.id} cuts at {level}")
        # A few points fall between planks.
        carried = np.mean([tree.ray_cast((x, y, start), (0, 0, -1), 0.0055)[0] is not None for x, y in points])
        if level["height"] and carried < 0.7:
            found.append(f"{asset.id} floats at {level}")
    return found


@pytest.mark.parametrize("family", FAMILIES)
def test_what_stands_on_a_surface_neither_cuts_the_mesh_nor_floats(library, family):
    assets = [library.by_id[f"starter/{family}/oak/{model}"] for model in (*MODELS, "bed-160", "sofa-190")]
    assert [fault for asset in assets for fault in faults(asset)] == []


@pytest.mark.parametrize("family", FAMILIES)
def test_open_shelves_count_and_closed_ones_do_not(library, family):
    def levels(model):
        return library.by_id[f"starter/{family}/{PLAIN}/{model}"].surfaces

    top, *shelves = levels("bookcase-open-75")
    assert (top["height"], top["headroom"], len(shelves)) == (1.85, None, 5)
    assert all(0.27 < shelf["headroom"] < 0.36 and shelf["box"][2] - shelf["box"][0] > 0.55 for shelf in shelves)
    assert [len(levels(model)) for model in ("bookcase-display", "wardrobe-120", "bookcase-toy")] == [1, 1, 7]
    assert levels("dining_table-round")[0]["round"] and not levels("dining_table-80")[0].get("round")
    assert levels("desk-140")[-1]["height"] == 0
    assert all(level["height"] > 0.5 for level in levels("bathtub-170"))


def test_shelves_with_books_in_their_mesh_come_only_by_their_id(library):
    def models(view):
        return {view.assets[row].id.rpartition("/")[2] for row in view.of_kind["bookcase"]}

    assert "bookcase-open-120" in models(library) and not {"bookcase-120", "bookcase-low"} & models(library)
    assert models(library.chosen(Choices(use=["starter/nordic/oak/bookcase-120"]))) == {"bookcase-120"}


def test_a_palettes_id_is_its_shape_with_the_palettes_offset(library):
    plain, royal = (library.rows[f"starter/deco/{palette}/sofa-190"] for palette in (PLAIN, "royal"))
    shape, asset = library.assets[plain], library.assets[royal]
    assert plain < len(library.stored) <= royal
    assert (asset.id, asset.surfaces, asset.size) == ("starter/deco/royal/sofa-190", shape.surfaces, shape.size)
    assert "royal" in asset.tags and PLAIN not in asset.tags
    expected = normalize(library.embeddings[plain] + offset(shape.roles, PALETTES[PLAIN], PALETTES["royal"]), dim=0)
    torch.testing.assert_close(library.embeddings[royal], expected, atol=1e-5, rtol=0)
    torch.testing.assert_close(library.looks[[plain, royal]][0], library.looks[plain])
    for name in ("starter/deco/mauve/sofa-190", "starter/things/oak/decor-mug", "starter/deco/oak", ""):
        assert name not in library.rows and name not in DESIGNS and library.by_id.get(name) is None


def test_a_stale_index_offers_what_it_shares_with_the_tables(monkeypatch):
    stale, mug = index.read_index(index.library_folder("starter")), THING_DESIGNS["mug"][0].asset.id
    stale.assets = [Asset(f"{a.id}-gone", a.kind, a.size) if a.id == mug else a for a in stale.assets]
    monkeypatch.setattr(index, "read_index", lambda folder: stale)
    library = index.load_library()
    assert mug not in library.rows and f"{mug}-gone" not in library.rows and library.of_kind["decor"]
