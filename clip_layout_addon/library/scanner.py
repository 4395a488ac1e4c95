"""Importing, measuring, rendering and embedding one model file."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image
from shapely.errors import ShapelyError

from ..domain.errors import ClipLayoutError
from ..domain.files import atomic
from ..networks.clip import ImageEncoder
from .importer import Importer, TimedOut, Unreadable
from .recognition import plan
from .recognition.axes import FRONTS, UPS, turned, upright
from .recognition.names import name_evidence
from .recognition.recogniser import load_recogniser, tensor
from .recognition.shape import Surface, front_features, squared, up_features
from .recognition.surfaces import shelves
from .recognition.ups import SURE, convention, up_evidence
from .renders import Pose, render_poses
from .scans import EDITION, Member, Scan, digest, scan_name, stamps
from .sheet import side_by_side
from .sources.entry import Entry
from .weighing import check_model

SIDES = range(len(FRONTS))
NEW_VERSION = "(new version)"  # stands for the member in the failure of a file that could be read before


@dataclass
class Scanner:
    importer: Importer
    encode: ImageEncoder
    store: Path  # for scans, models and pictures

    def scan(self, entry: Entry, up_of: Callable[[str], str | None], earlier: Mapping[str, Member]) -> None:
        """`up_of` may fix a member's up axis. An `earlier` scan of the same file keeps its evidence for that."""
        scan, path = self._measure(entry, up_of, earlier), self.store / scan_name(entry)
        if not scan.members and (before := Scan.read_or_empty(path)).members:  # now the only good copy
            reason = next(iter(scan.failures.values()))
            scan = replace(before, failures={NEW_VERSION: f"{reason}. The earlier version is kept"})
        scan.shareable(entry.key, entry.dialect).write(path)

    def _measure(self, entry: Entry, up_of: Callable[[str], str | None], earlier: Mapping[str, Member]) -> Scan:
        scan, views = Scan(edition=EDITION), []
        try:
            scan.inputs = stamps(entry, [], {})  # before reading, so that an edit meanwhile counts as a change
            _weigh(entry)
            described = self.importer.open(entry.path, entry.root)
        except (Unreadable, OSError) as error:
            described = []
            self._note(scan, "", error)
        for about in described:
            name = about["member"]
            try:
                if not self.importer.alive:
                    self.importer.open(entry.path, entry.root)
                member, seen = self._member(entry, about, up_of(name), scan)
                scan.members.append(member | {"up_scores": earlier.get(name, member)["up_scores"]})
                views.append(seen)
            except Unreadable as error:
                self._note(scan, name, error)
            except (ArithmeticError, LookupError, ValueError, ShapelyError) as error:
                self._note(scan, name, Unreadable(f"its shape cannot be measured: {error}"))
        scan.views, scan.missing = np.array(views, np.float16) if views else scan.views, self.importer.missing
        return scan

    def _note(self, scan: Scan, member: str, error: Exception) -> None:
        if isinstance(error, InterruptedError):
            raise error
        scan.failures[member] = str(error)
        scan.hung_for = self.importer.seconds if isinstance(error, TimedOut) else scan.hung_for

    def _member(self, entry: Entry, about: dict[str, Any], up: str | None, scan: Scan) -> tuple[Member, np.ndarray]:
        trusted = entry.file == entry.path  # not from an archive
        prepared = self.importer.ask("prepare", member=about["member"], dialect=entry.dialect, trusted=trusted)
        scan.inputs = stamps(entry, self.importer.inputs, scan.inputs)
        triangles = np.load(self.importer.scratch / "triangles.npy")
        if not np.cross(*np.diff(triangles.astype(float), axis=1).swapaxes(0, 1)).any():
            raise Unreadable("its faces have no area")
        if entry.size:
            triangles = self._fitted(triangles, entry)
        surface, vertices = Surface.of(triangles), triangles.reshape(-1, 3)
        stances = up_features(surface)
        scores = np.zeros(len(UPS))
        if not (up := up or ("Y" if entry.dialect else None)):
            named = name_evidence(about["member"] or entry.name, about["tags"], entry.places, catalogued=False)
            scores = up_evidence(stances, np.ptp(vertices, axis=0), named)
            up, views, pictures = self._stand(surface, vertices, scores, convention(entry.path))
        else:
            views, pictures = self._look(vertices, [(self._rotation(surface, up, entry), side) for side in SIDES])
        rotation = self._rotation(surface, up, entry)
        surface, vertices = surface.turned(rotation), turned(vertices, rotation)
        content = sorted(stamp[-1] for stamp in scan.inputs.values())
        model = digest(content, about["member"], entry.dialect, entry.size, entry.rotation, up, EDITION)
        with atomic(self.store / f"{model}.blend") as partial:
            self.importer.ask("save", path=str(partial))
        with atomic(self.store / f"{model}.jpg") as partial:
            side_by_side(pictures).save(partial, quality=85)
        member = Member(
            member=about["member"],
            tags=about["tags"],
            catalogue=about.get("catalogue", ""),
            credit=about["credit"],
            missing_textures=prepared["missing_textures"],
            model=model,
            up=up,
            up_scores=scores.tolist(),
            rotation=rotation.tolist(),
            low=vertices.min(axis=0).tolist(),
            high=vertices.max(axis=0).tolist(),
            stances=stances.round(4).tolist(),
            sides=front_features(surface, vertices).round(4).tolist(),
            outline=plan.outline(surface, vertices),
            shelves=shelves(vertices.reshape(-1, 3, 3)),
            mended=prepared["mended"],
        )
        return member, views

    def _fitted(self, triangles: np.ndarray, entry: Entry) -> np.ndarray:
        """As the catalogue has it: turned, then stretched to its size. Y stays up."""
        assert entry.size
        turn = np.array(entry.rotation or np.eye(3)).reshape(3, 3)
        extent = np.ptp(triangles @ turn.T, axis=(0, 1))
        size = np.array(entry.size)[[0, 2, 1]]
        flat = extent < 1e-6 * extent.max()
        matrix = np.where(flat, size.max() / extent.max(), size / np.where(flat, 1, extent))[:, None] * turn
        if not abs(np.linalg.det(turn)) > 0.1:
            raise Unreadable("its modelRotation is no rotation")
        self.importer.ask("reshape", matrix=matrix.tolist())
        return triangles @ matrix.T

    def _rotation(self, surface: Surface, up: str, entry: Entry) -> np.ndarray:
        return upright(up) if entry.dialect else squared(surface, up)

    def _stand(
        self, surface: Surface, vertices: np.ndarray, scores: np.ndarray, usual: np.ndarray
    ) -> tuple[str, np.ndarray, list[Image.Image]]:
        """The likeliest up axis and its views. In doubt, CLIP sees the runner-up too, which changes `scores`."""
        first, second = np.argsort(-(scores + usual))[:2]
        lead = (scores + usual)[first] - (scores + usual)[second]
        rotations = [squared(surface, UPS[n]) for n in (first, second)[: 1 + (lead < SURE)]]
        poses = [(rotations[0], side) for side in SIDES] + [(r, side) for r in rotations[1:] for side in (0, 2)]
        views, pictures = self._look(vertices, poses)
        if lead < SURE:
            looks_upright = load_recogniser().looks_upright
            verdict = float(looks_upright(tensor(views[len(SIDES) :])) - looks_upright(tensor(views[: len(SIDES)])))
            scores[[first, second]] += max(0, -verdict), max(0, verdict)
            if verdict > lead:
                return UPS[second], *self._look(vertices, [(rotations[1], side) for side in SIDES])
        return UPS[first], views[: len(SIDES)], pictures[: len(SIDES)]

    def _look(self, vertices: np.ndarray, poses: list[Pose]) -> tuple[np.ndarray, list[Image.Image]]:
        pictures = render_poses(self.importer, vertices, poses).take_views()
        return self.encode(pictures).numpy(), pictures


def _weigh(entry: Entry) -> None:
    try:
        check_model(entry.path)
    except ClipLayoutError as error:
        raise Unreadable(str(error)) from error
