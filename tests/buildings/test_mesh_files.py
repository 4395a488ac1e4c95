"""The meshes that Blender hands to the worker."""

import numpy as np
import pytest
from flats import add_mesh

from clip_layout_addon.blender.read import mesh_files
from clip_layout_addon.buildings.meshes import normals
from clip_layout_addon.process.client import finish


@pytest.mark.usefixtures("empty_file")
def test_a_dense_mesh_is_split_into_triangles_that_cover_its_faces(monkeypatch):
    monkeypatch.setattr(mesh_files, "DENSE", 0)
    dart = [(0, 0, 0), (2, 1, 0), (4, 0, 0), (2, 3, 0)]
    faces = [dart, [(0, 0, 1), (1, 0, 1), (0, 1, 1)], [(x, y, 2) for x, y, _ in dart[1:] + dart[:1]]]
    mesh = add_mesh("Darts", faces).data
    mesh.polygons.foreach_set("material_index", [0, 1, 2])
    files = mesh_files.MeshFiles()
    finish(files.finish("", {name := files.store(mesh)}))
    with np.load(files.folder / name) as file:
        areas = normals(file["points"][file["corners"]])[:, 2]
        assert areas.min() > 0 and np.bincount(file["slots"], areas).tolist() == [4, 0.5, 4]
