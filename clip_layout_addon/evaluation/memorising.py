"""The training room that a layout is nearest to. A model that has learnt rooms by heart repeats their pieces."""

import numpy as np

from ..domain.kinds import KIND_NUMBERS, KINDS
from ..domain.room import Room
from ..networks.tokens import DEPTH, SHELL_KINDS, WIDTH, Sketch, encode, encode_outline, kind_ids, shell_of
from ..rules.site import Site
from ..training.corpus import Corpus

CANDIDATES = 20  # by the floor's size, and as many by the kinds in the room
SAME_PLACE = 0.25


def sketch_of(room: Room) -> Sketch:
    shell = shell_of(site := Site(room))
    kinds, boxes = (
        np.array(kind_ids(shell, room.objects, KIND_NUMBERS)),
        encode([*shell, *map(site.to_site, room.objects)]),
    )
    return Sketch.of(str(room.room_type), encode_outline(site.floor), kinds, boxes).without_openings()


class Neighbours:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus, self.extents = corpus, corpus.arrays["boxes"][corpus.starts][:, [WIDTH, DEPTH]]
        self.counts = np.zeros((len(corpus.rooms), len(SHELL_KINDS) + len(KINDS)))
        owners = np.repeat(np.arange(len(corpus.rooms)), corpus.rooms[:, :2].sum(axis=1))
        np.add.at(self.counts, (owners, corpus.arrays["labels"][:, 0]), 1)

    def nearest(self, room: Room) -> tuple[float, Sketch, Sketch]:
        """The share of its pieces that one training room has in the same place, the room, and that one."""
        own, rng = sketch_of(room), np.random.default_rng(0)
        by_floor = np.abs(self.extents - np.ptp(own.corners[:, :2], axis=0)).sum(axis=1)
        surplus = self.counts - np.bincount(own.kinds, minlength=self.counts.shape[1])
        by_kinds = np.abs(surplus[:, len(SHELL_KINDS) :]).sum(axis=1)
        other_type = 1e3 * (self.corpus.room_types != own.room_type)
        candidates = {n for gaps in (by_floor, by_kinds) for n in (gaps + other_type).argsort()[:CANDIDATES]}
        sketches = [self.corpus.sketch(n, rng)[0].without_openings() for n in sorted(candidates)]
        turned = (s.turned(angle, mirrored) for s in sketches for angle in (0, np.pi) for mirrored in (False, True))
        share, twin = max(((_repeated(own, other), other) for other in turned), key=lambda found: found[0])
        return share, own, twin


def _repeated(own: Sketch, other: Sketch) -> float:
    near = np.linalg.norm(own.boxes[:, None, :2] - other.boxes[:, :2], axis=-1) < SAME_PLACE
    return float((near & (own.kinds[:, None] == other.kinds)).any(axis=1).sum() / max(1, len(own.kinds)))
