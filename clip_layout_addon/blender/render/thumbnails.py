"""Small pictures of starter furniture. This runs in a Blender of its own."""

from pathlib import Path

import bpy
import numpy as np

from ...domain.files import atomic
from ...library.recognition.axes import view_matrix
from ...library.starter import DESIGNS
from ...process.pipes import serve
from ..build.starter import Workshop
from ..importing.turntable import render_views
from ..meshes import vertices


def thumbnail_path(folder: Path, asset: str) -> Path:
    return folder / f"{asset.replace('/', '-')}.png"


def main() -> None:
    serve(_render)


def _render(folder: str, assets: list[str]) -> None:
    workshop = Workshop()
    for asset in assets:
        mesh = workshop.build(DESIGNS[asset]).mesh
        with atomic(thumbnail_path(Path(folder), asset)) as partial:
            render_views([bpy.data.objects.new("Asset", mesh)], [view_matrix(vertices(mesh), np.eye(3), 0)], partial)
