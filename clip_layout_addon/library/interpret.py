"""From the scans of one source, and the user's corrections, to assets."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import torch

from ..domain.asset import Asset
from ..domain.kinds import CARRIERS, OTHER, kinds_with, mounted, spoken
from .catalogue import Record
from .corrections import NO_FURNITURE, Fields
from .recognition.axes import FRONTS, UPS, facing
from .recognition.names import name_evidence
from .recognition.recogniser import FACE_OF, load_recogniser, tensor
from .recognition.scale import UNITS, PackScale, Sighting, furniture_odds, pack_scale, settle
from .recognition.things import (
    KIND_OF,
    LEARNT_AS,
    LISTED_AS_RAISED,
    OVERHEAD,
    THINGS,
    chances,
    is_possible,
    size_likelihood,
)
from .recognition.ups import consensus
from .scans import Member
from .sources.entry import FUTURE, SWEET_HOME

USUAL_FRONT = np.array([1.5, 0, 0, 0])
RULED_OUT = -60.0
DOUBTED_NAME, LEAST_LIKENESS = 0.2, 0.02  # what is left of a name that its size belies; the chance of another kind
LEAST_SIZE, RUG_THICKNESS = 0.001, 0.02
LEAST_SURFACE, LEAST_HEADROOM = 0.1, 0.12


@dataclass
class Candidate:
    id: str
    pack: str
    model: str  # from the library's folder
    record: Record
    member: Member
    views: np.ndarray
    corrected: Fields

    @property
    def extent(self) -> np.ndarray:
        extent = np.subtract(self.member["high"], self.member["low"])
        return np.maximum(extent, 1e-4 * extent.max())

    @property
    def name(self) -> str:
        return self.member["member"] or self.record.name

    @property
    def places(self) -> list[str]:
        return [*self.record.places, *filter(None, self.member["catalogue"].split("/"))]

    @cached_property
    def seen(self) -> np.ndarray:
        """Log-odds for each of THINGS, from its views and its shape."""
        stance, sides = tensor([self.member["stances"][UPS.index(self.member["up"])]]), tensor([self.member["sides"]])
        return load_recogniser().things(tensor(self.views[None]), stance, sides)[0].numpy().astype(float)

    @cached_property
    def said(self) -> np.ndarray:
        """Log-odds for each of THINGS, from its names."""
        record = self.record
        tags = [*record.tags, *self.member["tags"]] if record.dialect != FUTURE else []  # those are styles
        return name_evidence(self.name, tags, self.places, catalogued=record.dialect == SWEET_HOME)


def interpret(candidates: Sequence[Candidate]) -> Iterator[Asset]:
    """One asset for each candidate, in their order. What is no furniture has no kind."""
    sightings = [Sighting(candidate.extent, _belief(candidate)) for candidate in candidates]
    packs: dict[str, list[int]] = defaultdict(list)
    for n, candidate in enumerate(candidates):
        packs[candidate.pack].append(n)
    settled: dict[int, tuple[int, float]] = {}
    fronts: dict[int, int] = {}
    for rows in packs.values():
        unscaled = [sightings[n] for n in rows if candidates[n].record.dialect != SWEET_HOME]
        shared = pack_scale(unscaled) if unscaled else PackScale(1.0, 0)
        odds = furniture_odds([sightings[n] for n in rows], shared)
        settled |= {n: _settled(candidates[n], sightings[n], shared, odds) for n in rows}
        if faced := [n for n in rows if _kind(candidates[n], settled[n][0]) in FACE_OF]:
            evidence = [_front_evidence(candidates[n], sightings[n], *settled[n]) for n in faced]
            fronts |= dict(zip(faced, consensus(np.array(evidence), USUAL_FRONT), strict=True))
    for n, candidate in enumerate(candidates):
        yield _asset(candidate, *settled[n], fronts.get(n))


def _belief(candidate: Candidate, trust_in_names: float = 1.0) -> np.ndarray:
    record, log_odds = candidate.record, candidate.seen + trust_in_names * candidate.said
    if record.elevation is not None:
        log_odds -= 6 * (~LISTED_AS_RAISED if record.elevation > 0.3 else OVERHEAD)
    if record.kinds:
        log_odds += RULED_OUT * ~np.isin(KIND_OF, record.kinds)
    return chances(log_odds)


def _given_scale(candidate: Candidate) -> PackScale | None:
    if "size" in candidate.corrected:
        return PackScale(max(candidate.corrected["size"]) / candidate.extent.max(), 0)
    if "scale" in candidate.corrected or candidate.record.dialect == SWEET_HOME:
        return PackScale(candidate.corrected.get("scale", 1.0), 0)
    return None


def _settled(candidate: Candidate, sighting: Sighting, shared: PackScale, odds: np.ndarray) -> tuple[int, float]:
    """A scale guessed from the wrong kind of furniture is guessed again. A piano that is let in keeps its size."""
    pack = _given_scale(candidate) or shared
    row, scale = settle(sighting, pack, odds)
    told = np.isin(KIND_OF, [candidate.corrected.get("kind", NO_FURNITURE)])
    if told.any() and LEARNT_AS[row] and not told[row] and scale not in UNITS:
        return settle(sighting, pack, told)
    if "kind" not in candidate.corrected and LEARNT_AS[row] and not sighting.could_be(KIND_OF[row], scale):
        return _reconciled(candidate, sighting, pack, row) or (row, scale)
    return row, scale


def _reconciled(candidate: Candidate, sighting: Sighting, pack: PackScale, row: int) -> tuple[int, float] | None:
    """Where kind and size disagree, one of them is wrong: the scale, or else the kind, if it looks like another."""
    belief = _belief(candidate, DOUBTED_NAME)
    is_alike = np.array([belief[kind == KIND_OF].sum() > LEAST_LIKENESS for kind in KIND_OF]) & (LEARNT_AS != "")
    strict = Sighting(sighting.size, belief * (is_alike | (KIND_OF[row] == KIND_OF)), is_strict=True)
    row, scale = settle(strict, pack, np.ones(len(THINGS)))
    return (row, scale) if strict.joint(np.log([scale]))[0, row] > 1e-200 else None


def _kind(candidate: Candidate, row: int) -> str:
    kind = candidate.corrected.get("kind", "" if THINGS[row].part else THINGS[row].kind)
    return "" if kind == NO_FURNITURE else kind


def _front_evidence(candidate: Candidate, sighting: Sighting, row: int, scale: float) -> np.ndarray:
    kind = _kind(candidate, row)
    views, sides = tensor(candidate.views[None]), tensor([candidate.member["sides"]])
    evidence = load_recogniser().fronts(views, sides, torch.tensor([FACE_OF[kind]]))[0].numpy()
    belief = sighting.belief * (kind == KIND_OF) + 1e-30
    fits = [size_likelihood(candidate.extent[axes], np.log([scale]))[0] @ belief for axes in ([0, 1, 2], [1, 0, 2])]
    return evidence + 0.5 * np.log(fits * 2)


def _asset(candidate: Candidate, row: int, scale: float, side: int | None) -> Asset:
    record, member, corrected = candidate.record, candidate.member, candidate.corrected
    kind, extent = _kind(candidate, row), candidate.extent
    if "front" in corrected:
        side = FRONTS.index(corrected["front"])
    elif side is None or record.dialect:  # what has no front is placed with a long side forward
        side = int(bool(kind) and kind not in (*FACE_OF, OTHER) and extent[1] > 1.15 * extent[0])
    turn = facing(side)
    stretch = np.array(corrected["size"]) / np.abs(turn @ extent) if "size" in corrected else np.full(3, scale)
    if kind in mounted("under") and extent[2] * stretch[2] > 2 * RUG_THICKNESS and not _given_scale(candidate):
        stretch[2] = RUG_THICKNESS / extent[2]  # furniture would sink into a stylised one
    to_asset = stretch[:, None] * turn
    foot = np.array([*np.add(member["low"], member["high"])[:2] / 2, member["low"][2]])
    size = np.maximum(np.abs(to_asset @ extent), LEAST_SIZE).round(4)
    # A mere plane lies at the top of its box, or it would flicker in the floor.
    foot[2] = member["high"][2] - size[2] / stretch[2]

    def in_plan(points: object) -> list[list[float]]:
        return ((np.reshape(np.array(points), (-1, 2)) - foot[:2]) @ to_asset[:2, :2].T).round(3).tolist()

    surfaces = []
    for shelf in member["shelves"] if kind in CARRIERS else ():
        low, high = np.sort(in_plan(shelf["box"]), axis=0)
        headroom = shelf["headroom"] and round(shelf["headroom"] * stretch[2], 3)
        reachable = headroom is None or (headroom >= LEAST_HEADROOM and side in shelf["open_to"])
        if reachable and (high - low).min() >= LEAST_SURFACE:
            height = round((shelf["height"] - foot[2]) * stretch[2], 3)
            surfaces.append({"height": height, "box": [*low.tolist(), *high.tolist()], "headroom": headroom})

    notes, on_request = _doubts(candidate, row, kind, size)
    if scale != 1 and not _given_scale(candidate):
        notes.append(f"scaled by {scale:.3g}")
    notes += member.get("mended", [])
    if missing := member["missing_textures"]:
        notes.append(f"missing texture: {', '.join(missing)}")
    credit = {"author": record.author, "licence": record.licence} | member["credit"] | corrected
    return Asset(
        candidate.id,
        kind,
        tuple(size.tolist()),
        outline=in_plan(member["outline"]) if kind in kinds_with("shaped") else [],
        surfaces=sorted(surfaces, key=lambda surface: -surface["height"]),
        on_request=on_request,
        name=candidate.name or Path(record.key).name,
        tags=list(dict.fromkeys([*record.tags, *member["tags"], *candidate.places, *corrected.get("tags", [])])),
        author=credit["author"],
        licence=credit["licence"],
        notes=notes,
        source=record.file,
        pack=candidate.pack,
        up=member["up"],
        front=FRONTS[side],
        scale=float(f"{scale:.6g}"),
        model=candidate.model,
        placement=np.column_stack([to_asset @ member["rotation"], -to_asset @ foot]).astype(np.float32).tolist(),
    )


def _doubts(candidate: Candidate, row: int, kind: str, size: np.ndarray) -> tuple[list[str], bool]:
    """Why an asset is left out or not placed unasked, and whether it is the latter."""
    caption = THINGS[row].captions[0]
    if "kind" in candidate.corrected:
        return ["left out by you"] * (not kind), False
    if THINGS[row].part:
        return [f"only part of a {spoken(THINGS[row].kind)}: like a {caption}"], False
    if not kind:
        return [f"no furniture: like a {caption}"], False
    if THINGS[row].on_request:
        return [f"like a {caption}"], True
    usual = np.array([thing.kind == kind and not (thing.on_request or thing.part) for thing in THINGS])
    possible = is_possible(size, np.zeros(1))[0] | is_possible(size[[1, 0, 2]], np.zeros(1))[0]
    if not possible[usual].any() and "size" not in candidate.corrected:
        return [f"an odd size for a {spoken(kind)}"], True
    said = name_evidence(candidate.name, [], [], catalogued=False) * (LEARNT_AS != "")
    named = KIND_OF[said.argmax()]
    if said[kind == KIND_OF].max() < said.max() / 2 and not possible[named == KIND_OF].any():
        return [f"named as a {spoken(named)}, but not of that size"], False
    return [], False
