"""A room's lights: one in each window, the sun through the widest, and a fill where the windows are too few."""

import math
from collections.abc import Iterable

import bpy
import numpy as np
from bpy.types import Collection, NodeSocket, Object
from mathutils import Matrix, Vector

from ...domain.room import signed_area
from ..build.shell import Shell
from .lights import Light
from .masonry import Gap
from .panorama import clearance
from .subjects import grid_over

FLOOR_PER_GLASS, DIM = 12.0, 0.5  # m² that one of glass lights. With a larger share unlit, the lamps are on
SET_BACK, SPREAD = 0.35, math.radians(160)  # or what stands at a window would burn out
INSIDE, INSIDE_SHARE = 0.012, 0.7  # before a window that lets no light through. Its reveal then takes none
FILL, FILL_COLOUR = 2.2, (1.0, 0.93, 0.84)  # watts for each m²
FILLS_APART, MOST_FILLS = 2.2, 4
SUN_COLOUR, SUN_ANGLE = (1.0, 0.93, 0.82), 0.02
KEY, KEY_ANGLE = 1.8, 0.35  # the soft sun on a view from outside


class RoomLights:
    def __init__(self, shell: Shell, windows: list[Gap], light: Light, collection: Collection) -> None:
        self._shell, self._collection = shell, collection
        area, glass = abs(signed_area(shell.room.floor)), sum(window.area for window in windows)
        lit = min(area, FLOOR_PER_GLASS * glass)
        is_dim = lit < (1 - DIM) * area
        self.lamps_on = light.lamps or is_dim
        self.windows = [self._in_window(each, light.windows * lit * each.area / glass, light) for each in windows]
        self.fills = self._fills(light.fill * area + (FILL * (area - lit) if is_dim and not light.fill else 0.0))
        self._watts = {obj.data: obj.data.energy for obj in (*self.windows, *self.fills)}
        self.sunward = self._sunward(max(windows, key=lambda window: window.area), light) if windows else None

    def set_power(self, factor: float) -> None:
        for light, watts in self._watts.items():
            if not math.isclose(light.energy, factor * watts, rel_tol=1e-5):
                light.energy = factor * watts

    def _in_window(self, window: Gap, watts: float, light: Light) -> Object:
        (left, right), (bottom, top) = window.along, window.heights
        depth = -SET_BACK - window.depth if window.clear else window.proud + INSIDE
        centre = Vector((*window.wall.at((left + right) / 2, depth), (bottom + top) / 2))
        pose = Matrix.LocRotScale(centre, window.wall.inward.to_3d().to_track_quat("-Z", "Y"), None)
        watts *= 1 + window.depth if window.clear else INSIDE_SHARE
        obj = self._area("Window Light", pose, (right - left, top - bottom), watts, light.window_colour)
        obj.data.spread = SPREAD
        return obj

    def _fills(self, watts: float) -> list[Object]:
        """As a flash that is bounced off the ceiling, where the room is widest."""
        room, spots = self._shell.room, grid_over(self._shell.room, 15)
        height = min([room.ceiling_height, *(max(zone.height, 2.0) for zone in room.ceiling_zones or [])]) - 0.03
        free, places = clearance(room, spots), list[tuple[np.ndarray, float]]()
        free -= 0.02 * np.linalg.norm(spots - spots[free >= free.max() - 1e-6].mean(axis=0), axis=1)
        least = max(0.6 * free.max(), 0.0)
        while watts and len(places) < MOST_FILLS and free.max() > least:
            places.append((spots[best := free.argmax()], free[best]))
            free[np.linalg.norm(spots - spots[best], axis=1) < max(FILLS_APART, 2 * free[best])] = -1
        fills = []
        for spot, side in places:
            pose = Matrix.Translation(Vector((*spot, height)) - self._shell.origin)
            fills.append(self._area("Fill Light", pose, (side, side), watts / len(places), FILL_COLOUR))
            fills[-1].visible_glossy = False
        return fills

    def _area(self, name: str, pose: Matrix, size: tuple[float, float], watts: float, colour: tuple) -> Object:
        light, units = bpy.data.lights.new(name, "AREA"), self._shell.matrix.median_scale
        light.shape, light.size, light.size_y = "RECTANGLE", size[0] * units, size[1] * units
        light.energy, light.color = watts * units**2, colour
        obj = bpy.data.objects.new(name, light)
        obj.matrix_world = unscaled(self._shell.matrix @ pose)
        self._collection.objects.link(obj)
        return obj

    def _sunward(self, window: Gap, light: Light) -> Vector:
        """It slants towards the middle of the room."""
        wall, middle = window.wall, Vector(np.mean(self._shell.rings[0], axis=0))
        side = -1 if wall.along(middle) > sum(window.along) / 2 else 1
        inward = Matrix.Rotation(math.radians(side * light.aside), 2) @ wall.inward
        return self._shell.matrix.to_3x3() @ Vector((*-inward, math.tan(math.radians(light.elevation))))


def set_sun(sun: Object, light: Light, sunward: Vector | None, from_outside: bool) -> None:
    sun.hide_render = sunward is None or not (light.sun or from_outside)
    if sunward is not None:
        sun.rotation_euler = sunward.to_track_quat("Z", "Y").to_euler()
    sun.data.color = (1, 1, 1) if from_outside else SUN_COLOUR
    sun.data.energy, sun.data.angle = (KEY * light.garden, KEY_ANGLE) if from_outside else (light.sun, SUN_ANGLE)


def glows_of(lamps: Iterable[Object]) -> list[NodeSocket]:
    """The strength of each shade that shines."""
    trees = {slot.material.node_tree for obj in lamps for slot in obj.material_slots if slot.material}
    shaders = (node for tree in trees if tree for node in tree.nodes if node.type == "BSDF_PRINCIPLED")
    return [glow for shader in shaders if (glow := shader.inputs["Emission Strength"]).default_value]


def unscaled(matrix: Matrix) -> Matrix:
    return Matrix.LocRotScale(matrix.translation, matrix.to_quaternion(), None)
