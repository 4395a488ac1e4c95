"""Showing the user's own objects to CLIP, as a library's assets are shown to it."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from ..library.importer import Importer, Unreadable
from ..library.recognition.axes import FRONTS, view_matrix
from ..process.headless import PATIENCE
from .naming import Sight


class ObjectEmbedder:
    """Keeps a headless Blender, and what it has seen: a copy's file is named by its content."""

    def __init__(self, blender: Sequence[str], scratch: Path, clip_weights: Path) -> None:
        self._blender, self._clip_weights = Importer(blender, scratch, PATIENCE), clip_weights
        self._seen: dict[Path, Sight | None] = {}

    def look(self, copies: Sequence[Path], progress: Callable[[int, int], None]) -> list[Sight | None]:
        """Blender renders on one core while torch loads and CLIP looks on another."""
        new, pool = [copy for copy in dict.fromkeys(copies) if copy not in self._seen], ThreadPoolExecutor(1)
        try:
            rendered = pool.map(self._render, new)
            from .views import sight_of

            for done, (copy, views) in enumerate(zip(new, rendered, strict=True)):
                progress(done, len(new))
                self._seen[copy] = sight_of(views, _triangles(copy), self._clip_weights) if views else None
        finally:
            pool.shutdown(cancel_futures=True)
            self._blender.stop()
        return [self._seen[copy] for copy in copies]

    def _render(self, copy: Path) -> Path | None:
        vertices, path = _triangles(copy).reshape(-1, 3), self._blender.scratch / f"{copy.stem}.png"
        views = [view_matrix(vertices, np.eye(3), side) for side in range(len(FRONTS))]
        self._blender.wake()
        try:
            self._blender.ask("render_copy", copy=str(copy), views=views, path=str(path))
        except Unreadable:
            return None
        return path


def _triangles(copy: Path) -> np.ndarray:
    with np.load(copy) as file:
        return file["triangles"].astype(float)
