"""Putting a batch together: its rooms' layouts, a network's proposer for them, and the sampler."""

from collections.abc import Sequence
from dataclasses import dataclass

from torch import Tensor

from ..domain.room_types import USUAL_FULLNESS
from ..language.retrieval.guidance import StyleGuide
from ..library.index import Library
from ..networks.layout import LayoutModel
from ..networks.papers.clip_layout import PaperModel
from ..networks.presets import Model
from ..rules.layouts import Layouts
from ..rules.site import Site
from .candidate import Candidate, random_stream
from .chooser import Chooser
from .proposers.anchored import AnchoredProposer
from .proposers.base import Proposer
from .proposers.papers import AtissProposer, PaperProposer, SceneFormerProposer
from .sampler import Sampler


@dataclass(frozen=True, eq=False)
class Setup:
    """What all rooms of a batch share."""

    model: Model
    library: Library
    guide: StyleGuide | None = None
    fullness: float = USUAL_FULLNESS
    words: Tensor | None = None  # a description, for a network that reads it itself

    def sampler(self, rooms: Sequence[tuple[Site, object]]) -> tuple[Sampler, list[Candidate]]:
        """Each room comes with the key of its random stream."""
        model, library, is_led = self.model, self.library, bool(self.guide and self.guide.leads)
        layouts = Layouts([site for site, _ in rooms], library.by_id)
        candidates = [
            Candidate(layout, model.config, library, random_stream(key), self.fullness, is_led=is_led)
            for layout, (_, key) in zip(layouts.rooms, rooms, strict=True)
        ]
        for candidate in candidates:
            candidate.start_from(candidate.layout.site.room.objects)
        proposer: Proposer
        if isinstance(model, LayoutModel):
            proposer = AnchoredProposer(model, library, candidates)
        else:
            paper = PaperProposer if isinstance(model, PaperModel) and model.config.embeds else AtissProposer
            proposer = (paper if isinstance(model, PaperModel) else SceneFormerProposer)(
                model, library, self.guide, self.words
            )
        return Sampler(
            layouts, proposer, Chooser(model, library, self.guide, proposer.likeness, proposer.guided)
        ), candidates
