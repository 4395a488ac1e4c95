"""What import-linter cannot say of imports. torch in Blender's process crashes it."""

import ast
import re
import sys
import tomllib

from helpers import ROOT, python

PACKAGE = ROOT / "clip_layout_addon"


def absolute_imports(path):
    nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names += [node.module for node in nodes if isinstance(node, ast.ImportFrom) and not node.level]
    return {name.split(".")[0] for name in names}


def test_import_rules():
    for path in PACKAGE.rglob("*.py"):
        part, imports = path.relative_to(PACKAGE).parts[0], absolute_imports(path)
        assert not imports & {"clip_layout_addon", "pickle", "judge"}, path
        assert part not in ("domain", "process") or imports <= sys.stdlib_module_names, path


def test_blenders_process_never_loads_the_heavy_packages():
    script = """
import sys, bpy, clip_layout_addon, clip_layout_addon.blender.export, clip_layout_addon.blender.render.service
clip_layout_addon.register()
bpy.ops.mesh.primitive_plane_add(size=4, location=(9, 0, 0))
assert bpy.ops.clip_layout.furnish_room() == {"FINISHED"}
assert not {"torch", "open_clip", "scipy", "shapely", "trimesh", "safetensors"} & set(sys.modules)
"""
    done = python("-c", script)
    assert done.returncode == 0, done.stderr


def test_the_manifest_the_project_and_the_changelog_name_one_version():
    manifest, project = (tomllib.loads((ROOT / n).read_text()) for n in ("blender_manifest.toml", "pyproject.toml"))
    assert manifest["version"] == project["project"]["version"]
    newest = re.search(r"(?m)^## (\d[\d.]*)", (ROOT / "CHANGELOG.md").read_text(encoding="utf-8"))
    assert newest[1] == manifest["version"]
