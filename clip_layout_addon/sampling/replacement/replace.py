"""A replacement from its prompt to its result: new finishes, another asset, or both."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from ...domain.asset import is_small
from ...domain.kinds import spoken
from ...domain.room import Piece, Room
from ...language.lexicon import Lexicon
from ...language.looks import Look, of_the_piece, read_look
from ...language.query import Query, read_query
from ...language.retrieval.by_finish import lacks
from ...language.retrieval.guidance import Encode, kind_meant
from ...language.verdicts.prompt import unmet_in_replacement
from ..batch import Setup
from ..candidate import Candidate
from ..carrying import Load, stack_on
from ..goal import Plan
from ..proposers.base import Proposer
from ..result import Result
from .finishes import finished, in_place, keeps_its_shape
from .plan import Swap, replacing


@dataclass(frozen=True)
class Replacer:
    setup: Setup
    lexicon: Lexicon
    encode: Encode
    edit: Callable[[Room, Setup, object, Callable[[Candidate, Proposer], Plan[Swap]]], Swap]  # runs a plan in a room

    def replaced(self, room: Room, indexes: list[int], prompt: str, seed: int, asset: str) -> Result:
        """A given `asset` takes the place of the prompt."""
        look, old, library = read_look("" if asset else prompt), room.objects[indexes[0]], self.setup.library
        key, notes = (seed, indexes[0]), list[str]()
        if keeps_its_shape(look, old, library):
            swap = in_place(room, indexes, library)
        else:
            wish, setup, chosen = self._wish(look, old, notes), self.setup, library.by_id.get(asset)
            # A small thing is swapped among its neighbours, which furniture need not mind.
            others = stack_on(room, indexes) if is_small(old) else range(len(room.objects))
            load = Load(room, set(others).difference(indexes), library)

            def plan(candidate: Candidate, proposer: Proposer) -> Plan[Swap]:
                own = load.among_the_rest(indexes)
                swap = yield from replacing(candidate, setup, proposer, own, wish, look.bindings, self.encode, chosen)
                objects = swap.room.objects
                heirs = load.heirs(objects, {n: objects[m] for n, m in zip(indexes, swap.indexes, strict=True)})
                carried = yield from load.put_back(candidate, objects, heirs)
                numbers = [carried.numbers[n] for n in indexes]
                return Swap(replace(room, objects=carried.objects), numbers, swap.notes + carried.notes, swap.matches)

            swap = self.edit(load.room, setup, key, plan)
        result, granted = finished(swap, old, look, self.setup.model, library, key)
        new = result.room.objects[swap.indexes[0]]
        notes += lacks(of_the_piece(look.bindings, new.kind), new.kind, library)
        notes += unmet_in_replacement(look, granted, old, new, len(indexes), room.room_type, library)
        if old.asset == new.asset and library.finishes_of(old) == library.finishes_of(new) and not asset:
            notes.append(f"The {spoken(old.kind)} was already the closest match that fits")
        return replace(result, notes=notes + result.notes)

    def _wish(self, look: Look, old: Piece, notes: list[str]) -> Query:
        """Words that name no kind may still mean one."""
        wish = read_query(look.without(t for b in look.bindings if b.part for t in b.tokens), self.lexicon)
        if wish.noun is None and wish.describes_a_look:
            unknown = any(token.role == "unknown" for token in look.rest)
            if kind := unknown and kind_meant(wish.text, sorted(self.setup.library.of_kind), self.encode):
                wish = replace(wish, kinds=(kind,))
            notes.append(f"The prompt names no kind of furniture, so it was taken to mean: {spoken(kind or old.kind)}")
        return wish
