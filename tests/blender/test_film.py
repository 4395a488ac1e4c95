"""The tone curve of pictures."""

import bpy
import numpy as np
from PIL import Image

from clip_layout_addon.blender.render.metering import expose, load_film


def test_more_light_is_never_shown_darker(empty_file, tmp_path):
    scene, levels = bpy.context.scene, [0.01, 0.2, 1, 3, 30, 3000]
    scene.view_settings.view_transform, scene.render.dither_intensity = "Standard", 0
    load_film(scene)
    expose(scene, np.ones(3))
    image = bpy.data.images.new("levels", len(levels), 1, float_buffer=True)
    image.pixels = [value for level in levels for value in (level, level, level, 1)]
    image.save_render(str(tmp_path / "shown.png"), scene=scene)
    shown = np.array(Image.open(tmp_path / "shown.png").convert("L"))[0].tolist()
    assert shown == sorted(shown) and shown[0] < 40 and shown[-1] == 255
