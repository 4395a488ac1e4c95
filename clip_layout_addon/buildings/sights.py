"""Showing the user's own objects to CLIP, as a library's assets are shown to it."""

import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from pathlib import Path

import numpy as np

from ..library.importer import Importer, Unreadable
from ..library.renders import Strip, render_poses
from ..process.headless import PATIENCE
from ..process.loading import for_good
from ..process.pool import cores
from .copies import Subject
from .naming import Sight

MOST_THREADS = 3  # which keep up with one Blender on any processor


class ObjectEmbedder:
    """Remembers what it has seen: a copy's file is named by its content."""

    def __init__(self, blender: Sequence[str], scratch: Path, clip_weights: Path) -> None:
        self._blender, self._clip_weights = Importer(blender, scratch, PATIENCE, single=True), clip_weights
        self._seen: dict[Subject, Sight | None] = {}
        self._blender.start()  # while the copies are made

    def look(self, subjects: Sequence[Subject], progress: Callable[[int, int], None]) -> list[Sight | None]:
        """Blender renders while torch loads. CLIP then catches up in several threads, so that no core is idle."""
        new = [subject for subject in dict.fromkeys(subjects) if subject not in self._seen]
        rendering, looking = ThreadPoolExecutor(1), ThreadPoolExecutor(min(cores(), MOST_THREADS))
        try:
            strips = {subject: rendering.submit(self._render, subject) for subject in new}
            if new:
                progress(0, len(new))
            with nullcontext() if "torch" in sys.modules else for_good():
                from ..library.views import ViewEncoder, one_torch_thread
                from .views import sight_of
            encode = ViewEncoder(self._clip_weights)  # not kept, as it may hold 180 MB

            def see(subject: Subject) -> Sight | None:
                strip = strips[subject].result()
                return sight_of(encode(strip.take_views()), subject) if strip else None

            with one_torch_thread():
                for done, (subject, sight) in enumerate(zip(new, looking.map(see, new), strict=True), 1):
                    self._seen[subject] = sight
                    progress(done, len(new))
        finally:
            rendering.shutdown(cancel_futures=True)
            looking.shutdown(cancel_futures=True)
            self._blender.stop()
        return [self._seen[subject] for subject in subjects]

    def _render(self, subject: Subject) -> Strip | None:
        poses = [(np.eye(3), side) for side in subject.sides]
        self._blender.wake()
        try:
            return render_poses(self._blender, subject.triangles().reshape(-1, 3), poses, subject.path)
        except Unreadable:
            return None
