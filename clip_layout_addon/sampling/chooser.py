"""Choosing an asset: by how the network rates its size and shape, and by how it goes with the room."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import torch
from torch import Tensor

from ..domain.asset import Asset
from ..domain.kinds import kinds_with, mounted
from ..domain.room import Piece
from ..finishes.dealing import main_slot
from ..finishes.styles import ON_REQUEST
from ..language.retrieval.guidance import StyleGuide
from ..library.index import Library
from ..library.offsets import direction
from ..networks.layout import LayoutModel
from ..networks.presets import Model
from .assets import OUT_OF_PLACE, RULED_OUT, TEMPERATURE, Offer, has_a_look, looks_of, on_offer, taste_of
from .candidate import Candidate

# On the assets of a library that it has not learnt from, the network's taste counts for this much.
FOREIGN_TASTE = 0.12
# Among the starter's assets, plain likeness keeps what the taste has learnt to ignore. On a library that the taste has
# learnt from, it only misleads. Any other asset is held to its nearest kin in the room, as a library has no one style.
LIKENESS, KINSHIP = 16.0, 7.0
AGAINST_A_GUIDE = 4.0  # or a slight lean in "wooden" would bring nursery furniture
TOO_ODD, REPEAT = 9.0, 5.0
SAME_STYLE, FLATNESS = 10.0, 100.0
SUITING, UNASKED = 8.0, 200.0


@dataclass
class Choice:
    """The log-probability of each asset of a kind in one room, and the one that was drawn."""

    offer: Offer
    fit: np.ndarray
    scores: np.ndarray
    drawn: int
    strangers: np.ndarray

    def other_hand(self, asset: Asset) -> Asset | None:
        """The network does not know which hand it places, so the rules are to choose."""
        twin = self.offer.twins.get(asset.id)
        return None if twin is None or self.scores[twin] < RULED_OUT / 2 else self.offer.assets[twin]

    def assets(self, count: int, however_odd: bool) -> list[Asset]:
        """The drawn asset, then smaller ones like it to fall back on, and last the smallest."""
        offer, chain = self.offer, [self.drawn]
        if count > 1:
            liked = self.scores + SAME_STYLE * offer.by_make(offer.codes @ offer.codes[self.drawn]).numpy()
            allowed = (self.scores > RULED_OUT / 2) & (self.strangers <= self.strangers[self.drawn])
            allowed &= offer.lookalikes <= offer.lookalikes[self.drawn]
            rest = np.flatnonzero(
                ((self.fit > self.fit[allowed].max(initial=-np.inf) - TOO_ODD) | however_odd) & allowed
            )
            while len(rest := rest[offer.volumes[rest] < 0.95 * offer.volumes[chain[-1]]]):
                chain.append(int(rest[liked[rest].argmax()]))
            if offer.assets[0].kind in mounted("ceiling"):  # what counts there is headroom
                chain.append(int((liked - FLATNESS * offer.sizes[:, 2]).argmax()))
        return [offer.assets[n] for n in dict.fromkeys([*chain[: count - 1], chain[-1]])]


class Chooser:
    """`likeness` is for a network without a taste: plain likeness then keeps a room together."""

    def __init__(self, model: Model, library: Library, guide: StyleGuide | None, likeness: float, guided: bool) -> None:
        self.model, self.library, self.guide, self.likeness, self.guided = model, library, guide, likeness, guided

    def choose(
        self, candidates: list[Candidate], kinds: list[str], fits: list[Tensor], biases: list[np.ndarray | float]
    ) -> list[Choice]:
        matching = [self._to_match(candidate, kind) for candidate, kind in zip(candidates, kinds, strict=True)]
        counts = np.array([len(pieces) for pieces in matching])
        present = np.arange(max(1, counts.max())) < counts[:, None]
        flat_looks, flat_codes = looks_of(self.model, self.library, [piece for pieces in matching for piece in pieces])
        owners = torch.from_numpy(present.nonzero()[0])
        mean_looks = flat_looks.new_zeros(len(kinds), flat_looks.shape[1]).index_add_(0, owners, flat_looks)
        mean_looks /= torch.from_numpy(counts.clip(1))[:, None]
        wishes = (
            self._wishes(candidates, kinds, matching, flat_codes, present)
            if isinstance(self.model, LayoutModel)
            else None
        )

        choices: dict[int, Choice] = {}
        for kind in dict.fromkeys(kinds):
            group, offer = [n for n, name in enumerate(kinds) if name == kind], on_offer(self.model, self.library, kind)
            fit, alike = torch.stack([fits[n] for n in group]), mean_looks[group] @ offer.looks.T
            if wishes is None:
                scores = fit + self.likeness * alike
            else:
                liked = wishes[group] @ offer.codes.T
                suited = liked + LIKENESS * alike * offer.of_the_starter
                # A taste that was learnt from the user's rooms covers their choice of shapes too.
                scores = fit + (suited if self.model.config.customs else offer.by_make(suited))
                for row, n in enumerate(group) if offer.groups else ():
                    scores[row] = _with_foreign(offer, fit[row], scores[row], liked[row], flat_looks[owners == n])
            for n, own_fit, own_scores in zip(group, fit.numpy(), scores.numpy(), strict=True):
                strangers = offer.strangers_in(candidates[n].room_type)
                own_scores = own_scores + biases[n] - _repeats(candidates[n], kind, offer) + OUT_OF_PLACE * strangers
                own_scores += _held_back(self.library, offer, matching[n])
                if self.guided:
                    own_scores += _suiting(candidates[n], kind, offer)
                if self.guide and self.guided:
                    own_scores += self.guide.bias(kind, len(matching[n])).numpy()
                drawn = candidates[n].draw_from(own_scores / TEMPERATURE)
                choices[n] = Choice(offer, own_fit, own_scores, drawn, strangers)
        return [choices[n] for n in range(len(kinds))]

    def _to_match(self, candidate: Candidate, kind: str) -> list[Piece]:
        """A prompt, or the style of a flat, takes the place of the room's own objects."""
        if kind in candidate.guests:
            return list(candidate.guests[kind])
        placed = candidate.layout.new if candidate.is_led or candidate.style else candidate.layout.placed
        own = (
            p.piece for p in placed if p.piece.kind not in candidate.accents and p.piece.kind not in candidate.guests
        )
        return [piece for piece in (*candidate.style, *own) if has_a_look(self.library, piece)]

    def _wishes(
        self,
        candidates: list[Candidate],
        kinds: list[str],
        matching: list[list[Piece]],
        flat_codes: Tensor,
        present: np.ndarray,
    ) -> Tensor:
        assert isinstance(self.model, LayoutModel)
        config, mask = self.model.config, torch.from_numpy(present)
        numbers = {
            kind: config.kind_id(kind) for kind in {*kinds, *(piece.kind for pieces in matching for piece in pieces)}
        }
        codes, kinds_there = (
            flat_codes.new_zeros(*present.shape, flat_codes.shape[1]),
            np.zeros(present.shape, np.int64),
        )
        codes[mask], kinds_there[present] = flat_codes, [numbers[piece.kind] for pieces in matching for piece in pieces]
        ids = torch.tensor(
            [(numbers[kind], config.room_types.index(c.room_type)) for kind, c in zip(kinds, candidates, strict=True)]
        )
        wishes = taste_of(self.model).wish(codes, torch.from_numpy(kinds_there), mask, ids[:, 0], ids[:, 1])
        liking = [
            AGAINST_A_GUIDE if c.is_led and not pieces else 1.0 for c, pieces in zip(candidates, matching, strict=True)
        ]
        return wishes * torch.tensor(liking)[:, None]


def _with_foreign(offer: Offer, fit: Tensor, scores: Tensor, liked: Tensor, looks_in_room: Tensor) -> Tensor:
    """The starter library, which the network is surest of, gets no more than its half."""
    kinship = KINSHIP * (offer.looks @ looks_in_room.T).amax(dim=1) if len(looks_in_room) else 0
    scores = torch.where(offer.foreign, fit + FOREIGN_TASTE * liked + kinship, scores)
    for group in offer.groups:
        scores[group] = scores[group].log_softmax(-1) + (fit[group].max() - fit.max() + 2).clamp(max=0)
    return scores


def _held_back(library: Library, offer: Offer, company: Sequence[Piece]) -> np.ndarray | float:
    """Children's furniture joins only its like."""
    return 0.0 if any(_is_on_request(library, piece.asset) for piece in company) else -UNASKED * offer.on_request


@lru_cache(maxsize=4096)
def _is_on_request(library: Library, name: str | None) -> bool:
    return name in library.by_id and ON_REQUEST in library.by_id[name].tags


def _suiting(candidate: Candidate, kind: str, offer: Offer) -> np.ndarray | float:
    """A library's assets keep their materials, so those that look like the scheme's gain."""
    if not candidate.scheme or not offer.unfinishable.any():
        return 0.0
    likeness = offer.looks @ direction(candidate.scheme.finishes[main_slot(kind)])
    return SUITING * (likeness - likeness[offer.unfinishable].mean()).numpy() * offer.unfinishable


def _repeats(candidate: Candidate, kind: str, offer: Offer) -> np.ndarray | float:
    if kind not in kinds_with("varied") or not candidate.layout.counts[kind]:
        return 0.0
    used = np.array([math.prod(placed.piece.size) for placed in candidate.layout.of_kind(kind)])
    return REPEAT * (np.abs(offer.volumes[:, None] - used) < 1e-4 * used).sum(axis=1)
