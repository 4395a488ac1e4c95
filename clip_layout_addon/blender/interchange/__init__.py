"""The open scene as glTF, USD or MJCF. It is changed on the way, so it is a copy in a Blender of our own."""

from collections.abc import Mapping
from pathlib import Path

import bpy

from ...domain.errors import ClipLayoutError
from .bodies import bodies_of_scene
from .gltf import write_gltf
from .mjcf import write_mjcf
from .options import ExportOptions
from .preparing import bake_colours, gather, keep_what_shows, scale_to_metres
from .thinning import thin_to


def check_formats(formats: list[str]) -> None:
    if "usd" in formats and not bpy.app.build_options.usd:
        raise ClipLayoutError("This Blender was built without USD. Use one from blender.org, or glTF")


def write_all(paths: Mapping[str, Path], units_per_metre: float, options: ExportOptions) -> list[str]:
    """By format. Returns notes."""
    check_formats(list(paths))
    keep_what_shows()
    gather(options.own)
    notes = bake_colours()
    scale_to_metres(units_per_metre)
    is_simulated = options.colliders or paths.keys() & {"usd", "mjcf"}
    bodies = bodies_of_scene(options.python, notes) if is_simulated else []
    if options.triangles:  # after the colliders, which follow the true shapes
        notes += thin_to(options.triangles)
    if "mjcf" in paths:
        write_mjcf(paths["mjcf"], bodies, options.prefix)
    if "glb" in paths:
        notes += write_gltf(paths["glb"], bodies if options.colliders else [])
    if "usd" in paths:
        from .usd import write_usd  # not every Blender has pxr

        write_usd(paths["usd"], bodies)
    return notes
