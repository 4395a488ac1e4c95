"""Draws kinds, assets and poses from the network. No rule is applied here."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import torch
from torch import Tensor

from ..geometry.mounting import mount, unaided
from ..geometry.site import Site
from ..library.asset import Asset
from ..library.index import Library
from ..library.starter import MODELS
from ..models.layout import LayoutModel
from ..models.mixture import choose
from ..models.pose import turn_angle
from ..models.tokens import Tokens, encode, kind_ids, shell_of
from ..scene.kinds import USUAL_FULLNESS
from ..scene.room import Piece
from .offer import looks_of, on_offer

KIND_NUCLEUS = 0.95
ASSET_TEMPERATURE = 0.75
FAVOUR = 3.0
TOP_K = 256
TOO_ODD = 9.0
SAME_STYLE, FLATNESS = 10.0, 100.0
MAX_CONTEXT = 80


@dataclass
class Draw:
    likelihood: float
    site: Site
    asset: Asset
    pose: tuple[float, float, float, float]  # x, y, yaw and the height of the underside

    @cached_property
    def piece(self) -> Piece:
        return rounded(mount(self.site, self.asset, *self.pose))

    @property
    def raw(self) -> Piece:
        return rounded(unaided(self.site, self.asset, *self.pose))


class Proposer:
    """The network's view of one site: what it would add next, and where."""

    def __init__(
        self,
        model: LayoutModel,
        library: Library,
        site: Site,
        generator: torch.Generator,
        fullness: float = USUAL_FULLNESS,
        imagined: Sequence[Piece] = (),
    ) -> None:
        self.model, self.library, self.site, self.generator = model, library, site, generator
        self.device = next(model.parameters()).device
        self.kinds = {kind: n for n, kind in enumerate(model.config.kinds)}
        self._fits: dict[str, Tensor] = {}

        shell = shell_of(site.room, site.floor, site.walls)
        largest_first = sorted([*site.pieces, *imagined], key=lambda p: (-p.size[0] * p.size[1], p.center))
        pieces = largest_first[:MAX_CONTEXT]
        self.anchors = shell + pieces
        rows = torch.tensor([library.rows.get(piece.asset or "", -1) for piece in pieces], dtype=torch.long)
        tokens = Tokens(
            boxes=torch.from_numpy(encode(self.anchors, shell[0]))[None],
            kinds=torch.tensor([kind_ids(shell, pieces, self.kinds)]),
            styles=(library.centred[rows] * (rows >= 0)[:, None])[None],
            room_types=torch.tensor([model.config.room_types.index(str(site.room.room_type))]),
            fullness=torch.tensor([fullness]),
            shell=len(shell),
        )
        self.reading = model.read(tokens.to(self.device), torch.tensor([len(pieces)], device=self.device))

    def kind(self, among: Collection[str], may_stop: bool, favoured: Collection[str] = ()) -> str | None:
        """The next kind, or None to stop."""
        choices = [*self.model.config.kinds, None]
        allowed = torch.tensor([kind in among if kind else may_stop for kind in choices])
        logits = self.model.kind_logits(self.reading)[0, 0].cpu().masked_fill(~allowed, -math.inf)
        logits += FAVOUR * torch.tensor([kind in favoured for kind in choices])
        chances, order = logits.softmax(-1).sort(descending=True)
        logits[order[chances.cumsum(-1) - chances > KIND_NUCLEUS]] = -math.inf
        return choices[int(choose(logits, self.generator))]

    def fit(self, kind: str) -> Tensor:
        """How well each of the library's assets of one kind suits the room in size and shape."""
        if kind not in self._fits:
            keys = on_offer(self.model, self.library, kind).keys
            self._fits[kind] = self.model.asset_logits(self.reading, self._kind(kind), keys)[0, 0].cpu()
        return self._fits[kind]

    def asset_scores(self, kind: str, matching: Sequence[Piece], liking: float = 1.0) -> Tensor:
        """Log-probabilities of those assets, by their fit and by how they go with the pieces in `matching`.

        With nothing to match, `liking` weighs the styles that suit the room type.
        """
        known = [piece for piece in matching if piece.asset in self.library.rows or piece.clip_look]
        looks = looks_of(self.library, known)
        kinds = torch.tensor([[self._kind_id(piece.kind) for piece in known]], dtype=torch.long, device=self.device)
        codes, room_types = self.model.taste.codes(looks.to(self.device))[None], self.reading.tokens.room_types
        wish = self.model.taste.wish(codes, kinds, torch.ones_like(kinds), self._kind(kind)[0], room_types)[0].cpu()
        return on_offer(self.model, self.library, kind).scores(self.fit(kind), wish * (1 if known else liking), looks)

    def assets(self, kind: str, scores: Tensor, however_odd: bool = False) -> list[Asset]:
        """A drawn asset, then ever smaller ones like it to fall back on."""
        offer, fit = on_offer(self.model, self.library, kind), self.fit(kind)
        best, order = scores.topk(min(TOP_K, len(scores)))
        chain = [int(order[choose(best / ASSET_TEMPERATURE, self.generator)])]
        scores = scores + SAME_STYLE * offer.codes @ offer.codes[chain[0]]
        passable, volumes = (fit > fit.max() - TOO_ODD) | however_odd, offer.sizes.prod(dim=1)
        while (smaller := passable & (volumes < 0.95 * volumes[chain[-1]])).any():
            chain.append(int(scores.masked_fill(~smaller, -math.inf).argmax()))
        if kind == "ceiling_lamp":  # what counts there is headroom
            chain.append(int((scores - FLATNESS * offer.sizes[:, 2]).argmax()))
        return [offer.assets[n] for n in dict.fromkeys(chain)]

    def poses(self, asset: Asset, count: int, temperature: float) -> list[Draw]:
        """Independent draws of the asset's pose. Above a temperature of 1 the choice of anchor widens too."""
        model, kind, sizes = self.model, self._kind(asset.kind), torch.tensor([[asset.size]], device=self.device)
        intent = model.intent(self.reading, kind, sizes)
        anchor_logits = model.anchor_logits(self.reading, intent).log_softmax(-1).expand(-1, count, -1)
        anchors = choose(anchor_logits / max(1.0, temperature**2), self.generator)
        around = model.surroundings(self.reading, intent, kind, sizes, anchors)
        turn_logits = model.pose.turn(around.context).log_softmax(-1)
        turns = choose(turn_logits / min(1.0, temperature), self.generator)
        ahead = model.pose.ahead(around, turns)
        y = ahead.sample(self.generator, temperature)
        along = model.pose.along(around, turns, y)
        x = along.sample(self.generator, temperature)
        z = model.pose.rise(around, x, y).sample(self.generator, temperature / 2)
        chosen = anchor_logits.gather(-1, anchors[..., None]) + turn_logits.gather(-1, turns[..., None])
        likelihood = chosen[..., 0] + ahead.log_prob(y) + along.log_prob(x)
        columns = (column[0].tolist() for column in (likelihood, anchors, x, y, turn_angle(turns), z))
        return [
            Draw(score, self.site, asset, (*self.anchors[n].point(x, y), self.anchors[n].yaw + turn, z))
            for score, n, x, y, turn, z in zip(*columns, strict=True)
        ]

    def imagine(self, kind: str) -> Piece:
        """A piece of a usual size in a likely place, for the network alone to see."""
        usual = next(model for model in MODELS if model.kind == kind)
        return max(self.poses(usual, 8, 0.5), key=lambda draw: draw.likelihood).piece

    def _kind_id(self, kind: str) -> int:
        return self.kinds.get(kind, self.kinds["other"])

    def _kind(self, kind: str) -> Tensor:
        return torch.tensor([[self._kind_id(kind)]], device=self.device)


def rounded(piece: Piece) -> Piece:
    """As the room file will hold it, so that what is checked is what is written."""
    x, y, z = (round(value, 4) for value in piece.center)
    outline = piece.outline and [(round(a, 4), round(b, 4)) for a, b in piece.outline]
    return replace(piece, center=(x, y, z), outline=outline, yaw=round(math.remainder(piece.yaw, math.tau), 5))
