"""Exposure and white balance, measured in the render itself and applied as it is saved."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from bpy.types import Scene

from .sky import BACKDROP
from .studio import save_render

METER = (96, 72)  # pixels
LUMINANCE = np.array([0.2126, 0.7152, 0.0722])
BRIGHTEST, MOST_GAIN = 1.05, 24.0  # nine tenths of a picture are darker than the first
# The share of a colour cast that is taken out, and its limits as logarithms: pale wood or sage may pass for white.
BALANCED, MOST_TINT, MOST_WARMTH_BY_DAY, MOST_WARMTH = 0.85, 0.03, 0.09, 0.25
# From light to what is shown, both linear: a toe for real darks, and a shoulder for windows and sunlight.
# AgX would pale the furniture, and PBR Neutral make it garish.
WHITE, FILM = 3.0, ((0.04, 0.028), (0.11, 0.105), (0.22, 0.26), (0.42, 0.54), (0.75, 0.79), (1.4, 0.94))


def load_film(scene: Scene) -> None:
    scene.view_settings.use_curve_mapping = True
    mapping = scene.view_settings.curve_mapping
    mapping.extend = "HORIZONTAL"  # or the shoulder would fall on, and a window in a mirror come out black
    for light, shown in FILM:
        mapping.curves[3].points.new(light / WHITE, shown)
    mapping.update()


def gains(pixels: np.ndarray, key: float, white: tuple[float, ...], lamps_on: bool) -> np.ndarray:
    """For red, green and blue. They bring the picture's lighter middle tones to `key`, and its whites to `white`."""
    pixels = pixels[np.abs(pixels - BACKDROP).max(axis=1) > 0.004].clip(1e-5)
    if not len(pixels):
        return np.ones(3)
    light = pixels @ LUMINANCE
    middle, lighter, lightest, window = np.percentile(light, (50, 80, 90, 97))
    gain = min(key / (middle**0.35 * lighter**0.65), BRIGHTEST / lightest, MOST_GAIN)
    # The palest of the lit surfaces are taken to be white. An average would take the colour out of a blue room.
    casts = np.log(pixels / light[:, None])[(light >= middle) & (light <= window)]
    strength = np.linalg.norm(casts, axis=1)
    cast = np.median(casts[strength <= np.percentile(strength, 35)], axis=0)
    (red, green, blue), most = cast - np.log(white), MOST_WARMTH if lamps_on else MOST_WARMTH_BY_DAY
    warmth, tint = np.clip((red - blue) / 2, -most, most), np.clip(green - (red + blue) / 2, -MOST_TINT, MOST_TINT)
    balance = np.exp(-BALANCED * np.array([warmth, tint, -warmth]))
    return gain * balance / (balance @ LUMINANCE)


def expose(scene: Scene, by: np.ndarray) -> None:
    """Through the curve's white level, as Blender applies its own exposure only after the curve."""
    scene.view_settings.curve_mapping.white_level = WHITE / by
    scene.view_settings.curve_mapping.update()


def read_render(scene: Scene, size: tuple[int, int] | None = None) -> np.ndarray:
    """The last render's linear values, the top row first. Python can get at them only through a file."""
    path = Path(bpy.app.tempdir, "render.exr")
    with (
        changed(scene.view_settings, use_curve_mapping=False),
        changed(scene.render.image_settings, file_format="OPEN_EXR", color_depth="32", exr_codec="NONE"),
    ):
        save_render(scene, path)
    image = bpy.data.images.load(str(path))
    image.colorspace_settings.is_data = True
    if size and image.size[0]:
        image.scale(*size)
    width, height = image.size
    image.pixels.foreach_get(pixels := np.empty(width * height * 4, np.float32))
    bpy.data.images.remove(image)
    path.unlink()
    return pixels.reshape(height, width, 4)[::-1, :, :3]


@contextmanager
def changed(settings: Any, **values: object) -> Iterator[None]:
    before = {name: getattr(settings, name) for name in values}
    for name, value in values.items():
        setattr(settings, name, value)
    yield
    for name, value in before.items():
        setattr(settings, name, value)
