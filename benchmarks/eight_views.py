"""The baseline of the indexing benchmark: eight views of an asset, one render each, as in the paper."""

import math
from pathlib import Path

import bpy
from mathutils import Vector

from clip_layout_addon.blender.render.studio import add_sun, aim, new_studio, render

VIEWS = 8
ELEVATION = math.radians(25)


class ViewRenderer:
    def __init__(self) -> None:
        self.scene = new_studio("Views", (224, 224), samples=8, sky=0.8)
        self.scene.cycles.use_denoising = False
        self.scene.render.use_persistent_data = True
        self.sun = add_sun(self.scene, Vector((0, 0, -1)), strength=1.5)

    def render(self, mesh: bpy.types.Mesh, size: tuple[float, float, float], folder: Path) -> list[Path]:
        """Render a mesh that stands on its origin, from the front and then every 45°."""
        subject = bpy.data.objects.new("Subject", mesh)
        self.scene.collection.objects.link(subject)
        camera = self.scene.camera
        distance = math.hypot(*size) / 2 / math.sin(camera.data.angle / 2)
        paths = [folder / f"view-{n}.png" for n in range(VIEWS)]
        for n, path in enumerate(paths):
            azimuth = n * math.tau / VIEWS
            outward = Vector((math.sin(azimuth), -math.cos(azimuth), math.tan(ELEVATION))).normalized()
            camera.location = Vector((0, 0, size[2] / 2)) + outward * distance
            aim(camera, -outward)
            aim(self.sun, -outward - Vector((0, 0, 0.7)))
            render(self.scene, path)
        bpy.data.objects.remove(subject)
        return paths
