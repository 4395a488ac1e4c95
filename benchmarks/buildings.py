"""How many of the rooms and openings of seeded, awkward buildings are found. It prints each fault too."""

import argparse
import sys
from collections import Counter
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests" / "support"))

from awkward import Awkward


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=30_000, help="the first seed")
    parser.add_argument("--count", type=int, default=200)
    args, there, faults = parser.parse_args(), Counter[str](), Counter[str]()
    for seed in range(args.first, args.first + args.count):
        building = Awkward(seed)
        try:
            counts, found = building.score()
        except Exception as error:  # a crash is a result here
            counts, found = Counter(), [f"crash: {error!r}"]
        there += counts
        faults.update(fault.partition(":")[0] for fault in found)
        if found:
            print(f"{seed} ({building}): {'; '.join(dict.fromkeys(found))}")
    for sort in ("room", "opening", "sill"):
        right, total = there[f"{sort}s"] - faults[sort], there[f"{sort}s"]
        print(f"{sort}s: {right} of {total}, {right / total:.1%}")
    for sort in ("phantom room", "phantom opening", "floor over a void", "headroom", "crash"):
        print(f"{sort}: {faults[sort]}")


if __name__ == "__main__":
    main()
