"""One way to ask any network for kinds, assets and poses. No rule is applied here."""

from collections.abc import Sequence

from ...domain.room import Piece
from ...networks.layout import LayoutModel
from ...networks.papers.clip_layout import PaperModel
from ...rules.site import Site
from .anchored import AnchoredProposer
from .base import Means, Proposer
from .paper import AtissProposer, PaperProposer
from .sceneformer import SceneFormerProposer


def proposer_for(means: Means, site: Site, imagined: Sequence[Piece] = ()) -> Proposer:
    if isinstance(means.model, LayoutModel):
        return AnchoredProposer(means, site, imagined)
    if isinstance(means.model, PaperModel):
        return (PaperProposer if means.model.config.embeds else AtissProposer)(means, site, imagined)
    return SceneFormerProposer(means, site, imagined)
