"""USD with physics and semantic labels. Blender writes the looks, and the rest is added to its layer."""

import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import bpy
import numpy as np

from .bodies import Body, Shape
from .hulls import Hull
from .options import MARK
from .preparing import separate_materials

if bpy.app.version >= (4, 4):
    bpy.utils.expose_bundled_modules()
from pxr import Gf, Sdf, Tf, UsdUtils, Vt

BODY = "clip_layout_body"  # by which a body's prim is found
BODY_PROPERTY = f"userProperties:{BODY}"
IMAGES = (".png", ".jpg", ".jpeg", ".exr")
TYPES = Sdf.ValueTypeNames


def comment_of(path: Path) -> str:
    """Empty for a file that is no USD."""
    with suppress(Tf.ErrorException):
        if layer := Sdf.Layer.OpenAsAnonymous(str(path), metadataOnly=True):
            return layer.comment
    return ""


def write_usd(path: Path, bodies: Sequence[Body]) -> None:
    """An archive holds its textures. Those of a plain layer go into a folder beside it."""
    separate_materials()
    for n, body in enumerate(bodies):
        body.root[BODY] = n
    with TemporaryDirectory(dir=bpy.app.tempdir) as scratch:
        file = Path(scratch, "scene.usdc")
        _convert_images(Path(scratch))
        bpy.ops.wm.usd_export(
            filepath=str(file), export_custom_properties=True, root_prim_path="/root", convert_world_material=False
        )
        layer = Sdf.Layer.OpenAsAnonymous(str(file))
        with Sdf.ChangeBlock():
            prims = _prims(layer.pseudoRoot)
            _share_meshes(prims)
            _add_physics(layer.GetPrimAtPath("/root"), prims, bodies)
            layer.comment = MARK
        if path.suffix.lower() == ".usdz":
            layer.Export(str(named := Path(scratch, "room.usdc")))
            UsdUtils.CreateNewUsdzPackage(str(named), str(archive := Path(scratch, "room.usdz")))
            shutil.move(archive, path)
        else:
            folder = f"{path.stem}-textures"
            UsdUtils.ModifyAssetPaths(layer, lambda asset: asset.replace("textures/", f"{folder}/", 1))
            layer.Export(str(path))
            if Path(scratch, "textures").is_dir():
                shutil.move(Path(scratch, "textures"), path.with_name(folder))


def _convert_images(folder: Path) -> None:
    """Those of a kind that an archive may not hold, such as TGA."""
    files = [image for image in bpy.data.images if image.source == "FILE" and image.users]
    for n, image in enumerate(files):
        if Path(image.filepath).suffix.lower() not in IMAGES and image.size[0]:
            image.file_format = "PNG"
            image.save(filepath=(file := str(folder / f"{bpy.path.clean_name(image.name)}-{n}.png")))
            converted = bpy.data.images.load(file)
            converted.colorspace_settings.is_data = image.colorspace_settings.is_data
            image.user_remap(converted)


def _prims(parent: Sdf.PrimSpec) -> list[Sdf.PrimSpec]:
    return [prim for child in parent.nameChildren for prim in (child, *_prims(child))]


def _share_meshes(prims: list[Sdf.PrimSpec]) -> None:
    """Blender writes a mesh again for each of its objects. Here the later ones refer to the first."""
    firsts: dict[str, Sdf.Path] = {}
    for mesh in [prim for prim in prims if prim.typeName == "Mesh"]:
        parent, name = mesh.nameParent, mesh.name
        if "points" in mesh.attributes and (points := mesh.attributes["points"].default):
            bound = [
                rel.targetPathList.explicitItems[:] for prim in (mesh, *mesh.nameChildren) for rel in prim.relationships
            ]
            key = ascii((name, hash(np.asarray(points).tobytes()), bound))
            if firsts.setdefault(key, mesh.path) != mesh.path:
                del parent.nameChildren[name]
                _define(parent, name, "Mesh").referenceList.Prepend(Sdf.Reference(primPath=firsts[key]))


def _define(parent: Sdf.PrimSpec, name: str, kind: str, *schemas: str) -> Sdf.PrimSpec:
    while name in parent.nameChildren:
        name += "_"
    _apply(prim := Sdf.PrimSpec(parent, name, Sdf.SpecifierDef, kind), *schemas)
    return prim


def _apply(prim: Sdf.PrimSpec, *schemas: str) -> None:
    if schemas:
        applied = [*prim.GetInfo("apiSchemas").GetAddedOrExplicitItems(), *schemas]
        prim.SetInfo("apiSchemas", Sdf.TokenListOp.Create(prependedItems=applied))


def _set(prim: Sdf.PrimSpec, name: str, kind: Any, value: object, uniform: bool = False) -> None:
    variability = Sdf.VariabilityUniform if uniform else Sdf.VariabilityVarying
    Sdf.AttributeSpec(prim, name, kind, variability).default = value


def _add_physics(top: Sdf.PrimSpec, prims: list[Sdf.PrimSpec], bodies: Sequence[Body]) -> None:
    top.layer.pseudoRoot.SetInfo("kilogramsPerUnit", 1.0)
    world, materials = _define(top, "Physics", "Scope"), dict[float, Sdf.Path]()
    _define(world, "Scene", "PhysicsScene")
    for friction in sorted({body.shape.inertia.friction for body in bodies}):
        material = _define(world, f"Friction_{round(100 * friction)}", "Material", "PhysicsMaterialAPI")
        for name in ("staticFriction", "dynamicFriction"):
            _set(material, f"physics:{name}", TYPES.Float, friction)
        materials[friction] = material.path
    firsts: dict[Shape, Sdf.Path] = {}
    marked = (prim for prim in prims if not prim.expired and BODY_PROPERTY in prim.attributes)
    found = {bodies[prim.attributes[BODY_PROPERTY].default]: prim for prim in marked}
    for body, prim in found.items():
        prim.RemoveProperty(prim.attributes[BODY_PROPERTY])
        _apply(prim, "SemanticsLabelsAPI:class", "SemanticsLabelsAPI:kind")
        _set(prim, "semantics:labels:class", TYPES.TokenArray, [body.label])
        _set(prim, "semantics:labels:kind", TYPES.TokenArray, [body.kind])
        to_prim = body.root.matrix_world.inverted_safe() @ body.frame
        if not body.fixed:
            _apply(prim, "PhysicsRigidBodyAPI", "PhysicsMassAPI")
            _set(prim, "physics:mass", TYPES.Float, body.shape.inertia.mass)
            centre = np.array(to_prim) @ (*body.shape.inertia.centre, 1)
            _set(prim, "physics:centerOfMass", TYPES.Point3f, Gf.Vec3f(*centre[:3].tolist()))
        if rugs := [found[rug].path for rug in body.stands_through]:
            _apply(prim, "PhysicsFilteredPairsAPI")
            Sdf.RelationshipSpec(prim, "physics:filteredPairs", custom=False).targetPathList.explicitItems = rugs
        colliders = _define(prim, "Colliders", "Xform")
        _set(colliders, "xformOp:transform", TYPES.Matrix4d, Gf.Matrix4d(np.array(to_prim, float).T.tolist()))
        _set(colliders, "xformOpOrder", TYPES.TokenArray, ["xformOp:transform"], uniform=True)
        if firsts.setdefault(body.shape, colliders.path) != colliders.path:
            colliders.referenceList.Prepend(Sdf.Reference(primPath=firsts[body.shape]))
            continue
        _set(colliders, "purpose", TYPES.Token, "guide", uniform=True)
        _apply(colliders, "MaterialBindingAPI")
        binding = Sdf.RelationshipSpec(colliders, "material:binding:physics", custom=False)
        binding.targetPathList.explicitItems = [materials[body.shape.inertia.friction]]
        for n, hull in enumerate(body.shape.hulls, start=1):
            _add_collider(colliders, f"Hull_{n}", hull)


def _add_collider(parent: Sdf.PrimSpec, name: str, hull: Hull) -> None:
    prim = _define(parent, name, "Mesh", "PhysicsCollisionAPI", "PhysicsMeshCollisionAPI")
    points, triangles = hull.mesh
    _set(prim, "points", TYPES.Point3fArray, Vt.Vec3fArray.FromNumpy(points))
    _set(prim, "extent", TYPES.Float3Array, Vt.Vec3fArray.FromNumpy(np.array([points.min(axis=0), points.max(axis=0)])))
    _set(prim, "faceVertexCounts", TYPES.IntArray, Vt.IntArray(len(triangles), (3,)))
    _set(prim, "faceVertexIndices", TYPES.IntArray, Vt.IntArray.FromNumpy(triangles.ravel().astype(np.int32)))
    _set(prim, "subdivisionScheme", TYPES.Token, "none", uniform=True)
    _set(prim, "purpose", TYPES.Token, "guide", uniform=True)
    _set(prim, "physics:approximation", TYPES.Token, "convexHull", uniform=True)
