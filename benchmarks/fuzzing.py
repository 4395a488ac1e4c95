"""Gives the parser garbled texts for some minutes, and then times it on ever longer ones.

python benchmarks/fuzzing.py [MINUTES] [SEED]
"""

import json
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import Random

from clip_layout_addon.domain.brief import Brief
from clip_layout_addon.domain.errors import ClipLayoutError
from clip_layout_addon.domain.limits import DESCRIPTION_TEXT
from clip_layout_addon.domain.roomfile import read_rooms
from clip_layout_addon.domain.wish import IN_PART, MET, NOT_MET
from clip_layout_addon.language.grounding import revision_of
from clip_layout_addon.language.intent import is_a_revision, look_in, sorted_out
from clip_layout_addon.language.lexicon import KNOWN
from clip_layout_addon.language.parser import read_description
from clip_layout_addon.language.removals import type_asked
from clip_layout_addon.language.verdicts.description import check_description
from clip_layout_addon.language.vocabulary import ASPECTS, MEASURES, OTHERS, VERBS
from clip_layout_addon.sampling.engine import Engine

HERE = Path(__file__).parent
SIGNS = [*",,,,..;:!?()/-'\"\n\t0×é🎹\u200b\u202e\x00", "1e9", "160x200", "٣", "²", "'s", "ピアノ", "zither", "-" * 9]
CHECKED, SAMPLED = 10, 400  # every so many texts are also held to a room; are furnished and revised
REPEATED = (
    "a lamp on it next to ",
    "a bed, ",
    "one ",
    "of the ",
    "with a ",
    "the other and ",
    "no ",
    "a",
    "red ",
    "1 ",
)


def texts(rng: Random) -> Iterator[str]:
    """Words of each role at random, and sentences with words lost, doubled, swapped and put in."""
    by_role: dict[str, list[str]] = {}
    for phrase, token in KNOWN.items():
        by_role.setdefault(token.role, []).append(phrase)
    often = [by_role[role] for role in ("noun", "noun", "relation", "a", "the", "number", "no")]
    groups = [
        *by_role.values(),
        *(often * 3),
        *[list(VERBS), list(ASPECTS), SIGNS] * 4,
        [*OTHERS, "of"],
        sorted(MEASURES),
    ]
    written = [json.loads(line)["text"] for line in (HERE / "descriptions.jsonl").read_text("utf-8").splitlines()]
    written += (HERE / "revisions.txt").read_text("utf-8").replace("|", "\n").splitlines()
    while True:
        words = " ".join(rng.sample(written, rng.randint(1, 3))).split() if rng.random() < 0.5 else []
        for _ in range(rng.randint(1, 6 if words else 25)):
            at, chance = rng.randint(0, len(words)), rng.random()
            new = [rng.choice(rng.choice(groups))] if chance < 0.7 or not words else rng.sample(words, chance < 0.85)
            words[at : at + (chance > 0.6)] = new
        yield rng.choice((" ", " ", " ", " ", "-", "")).join(words)[: DESCRIPTION_TEXT.most]


def fuzz(minutes: float, seed: int) -> int:
    engine, (empty,) = Engine(), read_rooms(HERE.parent / "clip_layout_addon" / "data" / "sample-room.json")
    room, faults, end = engine.furnish(empty).room, set[str](), time.process_time() + 60 * minutes
    for n, text in zip(count(1), texts(Random(seed))):
        try:
            request = read_description(text, "bedroom")
            if n % CHECKED == 0:
                verdicts, _ = check_description(request, empty, room, engine.library, {})
                assert {verdict.state for verdict in verdicts} <= {MET, IN_PART, NOT_MET}
                look_in(sorted_out(text, "")[1])
                is_a_revision(text, room.objects[0])
                change = read_description(text, "bedroom", present=[piece.kind for piece in room.objects])
                revision_of(change, room, range(len(room.objects)), engine.library, ())
                type_asked(change, room)
            if n % SAMPLED == 0:
                engine.revise(room, Brief(description=text))
            if n % (3 * SAMPLED) == 1:
                engine.furnish(empty, Brief(description=text))
        except ClipLayoutError:
            pass
        except Exception as error:
            if (where := str(traceback.extract_tb(error.__traceback__)[-1])) not in faults:
                faults.add(where)
                print(f"{text!r}\n  {type(error).__name__} in {where}")
        if time.process_time() > end:
            print(f"{n:,} texts, {len(faults)} faults")
            return len(faults)
    raise AssertionError


def milliseconds(text: str) -> float:
    start = time.process_time()
    with suppress(ClipLayoutError):
        read_description(text, "bedroom")
    return 1000 * (time.process_time() - start)


if __name__ == "__main__":
    found = fuzz(float(sys.argv[1]) if sys.argv[1:] else 10, int(sys.argv[2]) if sys.argv[2:] else 0)
    lengths = [DESCRIPTION_TEXT.most // share for share in (4, 2, 1)]
    for unit in REPEATED:
        times = (min(milliseconds((unit * length)[:length]) for _ in range(3)) for length in lengths)
        print(f"{unit!r} to {lengths} characters:", *(f"{each:.0f}" for each in times), "ms")
    sys.exit(bool(found))
