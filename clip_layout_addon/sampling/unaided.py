"""The plan that shows what the network knows by itself."""

from ..rules.layouts import Placed
from .candidate import Candidate
from .goal import FIRST_DRAW, GUESSES, Goal, Plan
from .kitchens import RUN, fill_runs
from .proposers.base import Proposer
from .unasked import unasked_kinds


def unaided(candidate: Candidate, proposer: Proposer, most: int | None = None) -> Plan[None]:
    """The network's first draw at every step, unchecked. With `most`, it adds no more pieces than that."""
    refused, layout = set[str](), candidate.layout
    kinds = candidate.library.of_kind.keys() & {*unasked_kinds(candidate), RUN}
    while candidate.has_room_for_more and (most is None or len(layout.new) < most):
        if (kind := candidate.draw_kind(kinds - refused, may_stop=True)) is None:
            break
        if kind != RUN and layout.counts[RUN]:
            fill_runs(candidate)
            yield None
        refused = set() if (yield from first_draw(candidate, proposer, kind)) else {*refused, kind}
    fill_runs(candidate)


def first_draw(candidate: Candidate, proposer: Proposer, kind: str) -> Plan[Placed | None]:
    if not proposer.retrieves:
        return (yield Goal(kind, (FIRST_DRAW,), unchecked=True))
    if found := proposer.retrieve(candidate, kind):
        return (yield Goal(kind, (GUESSES,), assets=found[:1], guesses=lambda _: found[1:], unchecked=True))
    return None
