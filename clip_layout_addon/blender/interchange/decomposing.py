"""Convex parts for a library's furniture, from V-HACD. It is an optional extra of the worker's Python."""

import hashlib

import numpy as np

from ...domain.errors import ClipLayoutError
from ...process.client import Child, launch_command
from ..backend import worker_environment, worker_python
from .solids import Solid

WITHOUT = "The colliders of library furniture follow its separate parts, as V-HACD (the extra `hulls`) did not run"

_known: dict[bytes, list[np.ndarray]] = {}  # a batch meets the same pieces again


class Decomposer:
    def __init__(self, python: str | None, notes: list[str]) -> None:
        python, self._notes = python or worker_python(), notes
        self._child = Child(launch_command([python], "library.decomposition"), worker_environment(python))

    def __enter__(self) -> "Decomposer":
        return self

    def __exit__(self, *_: object) -> None:
        self._child.stop()

    def parts_of(self, solid: Solid) -> list[np.ndarray] | None:
        """The points of each."""
        key = hashlib.sha256(solid.corners.round(3).tobytes()).digest()
        if key not in _known and WITHOUT not in self._notes:
            try:
                reply = self._child.call({"points": solid.points.tolist(), "triangles": solid.triangles.tolist()})
                _known[key] = [np.array(points, np.float32) for points in reply["hulls"]]
            except ClipLayoutError:
                self._notes.append(WITHOUT)
        return _known.get(key)
