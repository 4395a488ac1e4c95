"""The short cuts in rendering and embedding a model's views change next to nothing."""

import bpy
import numpy as np
import pytest
from PIL import Image
from scenes import add_own

from clip_layout_addon.blender.importing.turntable import TILE, render_views
from clip_layout_addon.blender.meshes import vertices
from clip_layout_addon.library.recognition.axes import view_matrix
from clip_layout_addon.library.renders import BLUR, PAPER, Strip
from clip_layout_addon.library.views import ViewEncoder
from clip_layout_addon.networks.clip import ImageEncoder


def pictures(path, cut):
    chair = bpy.data.objects.get("Chair") or add_own("Chair", "nordic/oak/armchair-80", (0, 0, 0))
    points = vertices(chair.data)
    views = [view_matrix(points, np.diag([0.5, 1, 1]), side) for side in (0, 1)]
    extents = [np.ptp(points @ np.array(view)[:2, :3].T, axis=0) + BLUR for view in views]
    widths = render_views([chair], views, path, extents if cut else None)
    return Strip(path, widths, TILE).take_views(), widths


@pytest.mark.usefixtures("empty_file")
def test_views_without_their_margins_and_blank_patches_look_the_same(tmp_path, clip_weights):
    (whole, _), (cut, widths) = (pictures(tmp_path / "views.png", cut) for cut in (False, True))
    assert sum(widths) < 1.7 * TILE
    for a, b in zip(whole, cut, strict=True):
        shrunk = [np.asarray(view.reduce(4), float) for view in (a, b)]
        assert np.abs(shrunk[0] - shrunk[1]).mean() < 1.5
    views = [*cut, Image.new("RGB", (TILE, TILE), PAPER)]
    quick, exact = ViewEncoder(clip_weights), ImageEncoder(clip_weights)
    assert ((together := quick(views))[:2] * exact(cut)).sum(dim=1).min() > 0.99
    assert together[1] @ quick(views[1:2])[0] > 0.9995, "views do not attend to each other"
