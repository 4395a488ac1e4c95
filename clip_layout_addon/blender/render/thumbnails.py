"""Small pictures of starter furniture. This runs in a Blender of its own."""

from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ...domain.files import atomic
from ...domain.finish_schema import finishes_from_json
from ...library.recognition.axes import view_matrix
from ...library.starter import DESIGNS
from ...process.pipes import serve
from ..build.starter import Workshop
from ..importing.turntable import render_views
from ..keep.fingerprints import digest
from ..meshes import vertices


def thumbnail_path(folder: Path, match: dict[str, Any]) -> Path:
    return folder / f"{match['asset'].replace('/', '-')}-{digest(match['finishes'])}.png"


def main() -> None:
    serve(_render)


def _render(folder: str, matches: list[dict[str, Any]]) -> None:
    workshop = Workshop()
    for match in matches:
        mesh = workshop.build(DESIGNS[match["asset"]], None, finishes_from_json(match["finishes"] or {})).mesh
        with atomic(thumbnail_path(Path(folder), match)) as partial:
            render_views([bpy.data.objects.new("Asset", mesh)], [view_matrix(vertices(mesh), np.eye(3), 0)], partial)
