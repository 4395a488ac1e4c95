"""Showing the user's own objects to CLIP, as a library's assets are shown to it."""

import base64
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch

from ..library.importer import Importer, Unreadable
from ..library.recognition.axes import view_matrix
from ..library.recognition.recogniser import FACE_OF, load_recogniser, shape_features, tensor
from ..library.recognition.shape import Surface, front_features, up_features
from ..library.scanner import SIDES, embed_views
from ..networks.clip import ImageEncoder
from ..process.headless import PATIENCE
from .naming import Sight


class ObjectEmbedder:
    """Keeps a headless Blender, and what it has seen: a copy's file is named by its content."""

    def __init__(self, blender: Sequence[str], scratch: Path, encode: ImageEncoder) -> None:
        self._blender, self._encode = Importer(blender, scratch, PATIENCE), encode
        self._seen: dict[Path, Sight | None] = {}

    def look(self, copies: Sequence[Path], progress: Callable[[int, int], None]) -> list[Sight | None]:
        new = [copy for copy in dict.fromkeys(copies) if copy not in self._seen]
        for done, copy in enumerate(new):
            progress(done, len(new))
            self._seen[copy] = self._sight(copy)
        self._blender.stop()
        return [self._seen[copy] for copy in copies]

    @torch.inference_mode()
    def _sight(self, copy: Path) -> Sight | None:
        with np.load(copy) as file:
            triangles = file["triangles"].astype(float)
        vertices, path = triangles.reshape(-1, 3), self._blender.scratch / "views.png"
        self._blender.wake()
        try:
            self._blender.ask(
                "render_copy",
                copy=str(copy),
                views=[view_matrix(vertices, np.eye(3), side) for side in SIDES],
                path=str(path),
            )
        except Unreadable:
            return None
        views, surface, recogniser = (
            tensor(embed_views(path, self._encode)[0][None]),
            Surface.of(triangles),
            load_recogniser(),
        )
        sides = tensor(front_features(surface, vertices)[None])
        things = recogniser.kinds(views, shape_features(tensor(up_features(surface)[:1]), sides))[0]
        fronts = {kind: recogniser.fronts(views, sides, torch.tensor([n]))[0].numpy() for kind, n in FACE_OF.items()}
        return Sight(
            things.numpy(), fronts, base64.b64encode(views[0].mean(dim=0).numpy().astype("<f2").tobytes()).decode()
        )
