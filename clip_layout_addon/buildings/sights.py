"""Showing the user's own objects to CLIP, as a library's assets are shown to it."""

import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from pathlib import Path

import numpy as np

from ..library.importer import Importer, Unreadable
from ..library.recognition.axes import FRONTS
from ..library.renders import Strip, render_poses
from ..process.headless import PATIENCE
from ..process.loading import for_good
from ..process.pool import cores
from .naming import Sight


class ObjectEmbedder:
    """Remembers what it has seen: a copy's file is named by its content."""

    def __init__(self, blender: Sequence[str], scratch: Path, clip_weights: Path) -> None:
        self._blender, self._clip_weights = Importer(blender, scratch, PATIENCE), clip_weights
        self._seen: dict[Path, Sight | None] = {}
        self._blender.start()  # while the copies are made

    def look(self, copies: Sequence[Path], progress: Callable[[int, int], None]) -> list[Sight | None]:
        """Blender renders on one core while torch loads and CLIP looks on others."""
        new, pool = [copy for copy in dict.fromkeys(copies) if copy not in self._seen], ThreadPoolExecutor(1)
        try:
            strips = pool.map(self._render, new)
            with nullcontext() if "torch" in sys.modules else for_good():
                from ..library.views import ViewEncoder, torch_threads
                from .views import sight_of
            encode = ViewEncoder(self._clip_weights)  # not kept, as it may hold 180 MB
            with torch_threads(max(1, cores() // 2)):
                for done, (copy, strip) in enumerate(zip(new, strips, strict=True)):
                    progress(done, len(new))
                    self._seen[copy] = sight_of(encode(strip.take_views()), _triangles(copy)) if strip else None
        finally:
            pool.shutdown(cancel_futures=True)
            self._blender.stop()
        return [self._seen[copy] for copy in copies]

    def _render(self, copy: Path) -> Strip | None:
        poses = [(np.eye(3), side) for side in range(len(FRONTS))]
        self._blender.wake()
        try:
            return render_poses(self._blender, _triangles(copy).reshape(-1, 3), poses, copy)
        except Unreadable:
            return None


def _triangles(copy: Path) -> np.ndarray:
    with np.load(copy) as file:
        return file["triangles"].astype(float)
