"""Which picture each frame gets: a motif that suits the style and is not there yet, and a variant of its own."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from random import Random

from ..domain.finish import MOST_VARIANTS, Finish
from ..domain.room import Piece
from .styles import MOTIFS_OF, STYLES

SNAPSHOTS = ("portrait", "photograph")  # in a small frame that stands
SUBJECTS = 12  # a motif picks among its two, three or four by the remainder of its variant
ANY_STYLE = "minimal"  # the family whose motifs a room without a style gets


def shown_in(pieces: Iterable[Piece]) -> list[str]:
    """The user's images on them, or else their motifs."""
    pictures = (piece.finishes["picture"] for piece in pieces if piece.finishes and "picture" in piece.finishes)
    return [name for picture in pictures for name in picture.images or filter(None, [picture.pattern])]


def next_picture(
    art: Finish, style: str | None, snapshot: bool, panels: int, shown: Counter[str], rng: Random
) -> Finish:
    """The scheme's own motif comes first, but only in one frame, as its variants may be alike.

    `shown` counts the new picture.
    """
    pool = SNAPSHOTS if snapshot else MOTIFS_OF[STYLES[style].family if style in STYLES else ANY_STYLE]
    motif = min(pool, key=lambda name: (shown[name], rng.random()))
    if art.pattern and not shown[art.pattern] and not snapshot and (panels == 1 or art.pattern in pool):
        motif = art.pattern
    subject = (int(art.colour[1:], 16) + shown[motif]) % SUBJECTS  # a motif that comes again has its next subject
    shown[motif] += 1
    return replace(art, pattern=motif, variant=SUBJECTS * rng.randrange(MOST_VARIANTS // SUBJECTS) + subject)
