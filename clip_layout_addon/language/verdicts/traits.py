"""What can be shown to be true of a piece: by its kind, its asset's name and tags, its size, outline and colour."""

import re
from collections.abc import Sequence

import numpy as np
import shapely

from ...domain.asset import Asset
from ...domain.colours import colour_named, to_lab
from ...domain.finish import Finish
from ...domain.kinds import CARRIERS, KINDS, OTHER, kind_of, kinds_with, mounted, spoken
from ...domain.materials import MATERIAL_NAMES, MATERIALS
from ...domain.names import NAMES_A_KIND
from ...domain.room import Piece
from ...finishes.parts import roles_for
from ...finishes.schemes import ink_of
from ...finishes.styles import STYLE_NAMES, STYLES
from ...finishes.wishes import FinishWish
from ...library.index import Library
from ...library.recognition.things import THINGS
from ...library.starter import DESIGNS
from ...library.starter_words import words_for
from ...rules.relations import holds_in
from ...rules.site import Site
from ..lexicon import Token, widths_of
from ..measures import breadth, ranges_of
from ..retrieval.by_name import answers, is_called, vocabulary
from .colours import BASIC, basic_names, shows, swatches_of

# Where a piece's width must lie in what is usual for its kind, from 0 to 1.
SMALL, LARGE, TINY, HUGE = 0.35, 0.55, 0.15, 0.85
PROMINENT = 0.25
_TONES = {"pale": (68, 100), "light": (68, 100), "dark": (0, 42), "deep": (0, 42)}  # in lightness
USUAL_SPREAD = (0.7, 1.3)
TALL, LOW = 1.4, 0.55  # metres, whatever the kind


def _usual_lengths(kind: str) -> np.ndarray | None:
    """[3, 2]: the least and most width, depth and height. A kind that the recogniser lacks goes by its row."""
    if kind == OTHER or kind not in KINDS:
        return None
    return next((thing.lengths for thing in THINGS if thing.kind == kind), np.outer(KINDS[kind].size, USUAL_SPREAD))


def _shape(asset: Asset) -> str:
    if asset.kind not in (*kinds_with("table", "low_table"), *mounted("under")) or "round" in asset.tags:
        return ""
    width, depth, _ = asset.size
    filled = shapely.Polygon(asset.outline).area / (width * depth) if len(asset.outline) > 2 else 1
    even = abs(width - depth) < 0.05 * width
    if filled > 0.93:
        return "square" if even else "rectangular"
    if 0.75 < filled < 0.81 and len(asset.outline) > 7:  # an ellipse fills π/4 of its box
        return "round" if even else "oval"
    return ""


def _prominent(piece: Piece, library: Library) -> list[Finish]:
    """The finishes that a starter piece is known by, the main one first."""
    finishes, shares = library.finishes_of(piece), library.roles(piece.asset or "")
    roles = [*roles_for(FinishWish(), None, piece.kind, shares), *(r for r in shares if shares[r] > PROMINENT)]
    return list(dict.fromkeys(finishes[role] for role in roles))


def is_true_of(site: Site, relation: str, piece: Piece, others: str | Sequence[Piece]) -> bool:
    """A lamp on a table that stands at a wall is not on the wall."""
    is_carried = (relation, others) == ("on", "wall") and any(map(piece.rests_on, site.room.objects))
    return not is_carried and holds_in(site, relation, piece, others)


class Traits:
    def __init__(self, piece: Piece, library: Library) -> None:
        self.piece, self._asset = piece, library.by_id.get(piece.asset or "")
        self._design, self._finishes = DESIGNS.get(piece.asset or ""), list[Finish]()
        if self._design:
            self._finishes = _prominent(piece, library)
        self._swatches = {ink_of(finish): 1.0 for finish in self._finishes}
        if self._asset and self._asset.model:
            self._swatches = swatches_of(self._asset, library.folders[library.rows[self._asset.id]])
        self._colours = basic_names(self._swatches)
        if self._design:
            about = [words_for(self._design), *(f"{f.material} {f.pattern or ''}" for f in self._finishes)]
        else:
            about = [self._asset.name, *self._asset.tags] if self._asset else [str(piece.extra.get("label", ""))]
        about += [spoken(piece.kind), kind_of(piece.kind).always, *self._colours]
        about += [_shape(self._asset) if self._asset else "", "on the floor" if piece.bottom < 0.1 else ""]
        self._typed = set(re.findall(r"\w+", " ".join(about).casefold()))  # for other scripts than the Latin
        self._words = vocabulary(" ".join(about))
        self._words |= {MATERIALS[name].sort for name in self._words & MATERIALS.keys()} & {"wood", "metal"}

    def bear_out(self, token: Token) -> bool:
        if token.role == "noun" and self.piece.kind in NAMES_A_KIND.get(token.text, ()):
            return is_called(token, self.piece.kind, self._words)
        if token.role == "noun" and self._design and self._design.thing:
            return answers(token, self._design.asset)
        if token.role == "look" and self._looks(token.text):
            return True
        if ranges := ranges_of(token.text, self.piece.kind):
            return all(low < self.piece.size[axis] < high for axis, (low, high) in ranges.items())
        if token.text.isdecimal():
            return False
        if not token.text.isascii() or any(map(str.isdigit, token.text)):
            return self._is_sized(token) or self._typed.issuperset(re.findall(r"\w+|\S", token.text))
        return self._is_sized(token) or is_called(token, self.piece.kind, self._words)

    def _looks(self, words: str) -> bool:
        """Of a style, a material by another of its names, or a shade."""
        if words in STYLE_NAMES:
            return bool(self._design and self._design.family == STYLES[STYLE_NAMES[words]].family)
        if words in MATERIAL_NAMES:
            return any(finish.material == MATERIAL_NAMES[words] for finish in self._finishes)
        if words in _TONES and self._finishes:
            return _TONES[words][0] <= to_lab(ink_of(self._finishes[0]))[0] <= _TONES[words][1]
        colour = None if words in BASIC else colour_named(words)
        return bool(colour and shows(self._swatches, colour))

    def is_or_holds(self, token: Token) -> bool:
        """A row of books is no book, but "no books" rules it out too."""
        label = self._design.about.label if self._design else str(self.piece.extra.get("label", ""))
        return self.bear_out(token) or (token.role == "noun" and f" {token.text}s " in f" {label} ")

    def _is_sized(self, token: Token) -> bool:
        kind, height = self.piece.kind, self.piece.size[2]
        if widths := widths_of(token, kind):
            return widths[0] <= breadth(kind, self.piece.size) <= widths[1]
        if (usual := _usual_lengths(kind)) is None:
            return False
        across, _, up = (np.array(self.piece.size) - usual[:, 0]) / (usual[:, 1] - usual[:, 0])
        if token.text == "tall":
            return height > TALL or up > HUGE
        if token.text == "low":
            return up < SMALL or (height < LOW and kind in CARRIERS)
        if token.role != "size":
            return False
        if token.value < 0:
            return across < (TINY if token.text == "tiny" else LARGE if token.text.startswith("not") else SMALL)
        return across > (HUGE if token.text in ("huge", "massive", "giant", "oversized") else LARGE)

    @property
    def look(self) -> list[str]:
        if not self._design:
            return [colour for colour in self._colours if colour not in ("dark", "light")]
        return [self._design.family, *map(str, self._finishes[:1])]

    def __str__(self) -> str:
        """Such as "a double bed: nordic, navy linen, 1.68 m wide"."""
        name = spoken(self.piece.kind)
        if not self._asset:
            return f"the {name} that was there"
        shape = self._design.shape if self._design else ""
        if self._design and self._design.thing:
            return f"{'' if shape.endswith('s') else 'an ' if shape[0] in 'aeiou' else 'a '}{shape}"
        if shape in ("round", "tall", "flush"):
            name = f"{shape} {name}"
        elif self._design and shape:
            name = self._design.about.label
        if not self._design:
            name = f'the {name} "{self._asset.name or self._asset.id}"'
        elif not name.endswith("s"):
            name = f"{'an' if name[0] in 'aeiou' else 'a'} {name}"
        return f"{name}: {', '.join([*self.look, f'{self.piece.size[0]:.2f} m wide'])}"
