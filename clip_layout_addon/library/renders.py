"""Having a headless Blender render the views of a model. It needs no torch, which may load meanwhile."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from uuid import uuid4

import numpy as np
from PIL import Image

from .importer import Importer
from .recognition.axes import view_matrix

PAPER = "#f0f0f0"
BLUR = 0.03  # of a view, by which its edges spread

Pose = tuple[np.ndarray, int]  # the turn that stands the model upright, and which of its FRONTS is seen


@dataclass(frozen=True)
class Strip:
    """Views side by side in one file, without their empty margins."""

    path: Path
    widths: list[int]
    side: int  # of a whole view

    def take_views(self) -> list[Image.Image]:
        """Square, and on paper. This removes the file."""
        views = [Image.new("RGB", (self.side, self.side), PAPER) for _ in self.widths]
        with Image.open(self.path) as strip:
            for view, width, right in zip(views, self.widths, accumulate(self.widths), strict=True):
                tile = strip.crop((right - width, 0, right, strip.height))
                view.paste(tile, ((self.side - width) // 2, (self.side - strip.height) // 2), mask=tile)
        self.path.unlink()
        return views


def render_poses(importer: Importer, vertices: np.ndarray, poses: Sequence[Pose], copy: Path | None = None) -> Strip:
    """Of the model that was last prepared, or of a `copy` from a survey."""
    views, path = [view_matrix(vertices, *pose) for pose in poses], importer.scratch / f"{uuid4().hex}.png"
    extents = [(np.ptp(np.array(view)[:2, :3] @ vertices.T, axis=1) + BLUR).tolist() for view in views]
    reply = importer.ask("render", views=views, extents=extents, path=str(path), copy=copy and str(copy))
    return Strip(path, reply["widths"], reply["side"])
