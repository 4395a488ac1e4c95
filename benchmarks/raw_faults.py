"""The shares of pieces outside and colliding, from the judge's list of faults.

python judge.py LAYOUTS --verbose | python raw_faults.py LAYOUTS

The judge names kinds, not pieces, so each collision counts as two. A piece in several makes the share an upper bound.
"""

import sys
from pathlib import Path

from clip_layout_addon.domain.roomfile import read_rooms

if __name__ == "__main__":
    pieces, faults = sum(len(room.objects) for room in read_rooms(Path(sys.argv[1]))), sys.stdin.read()
    outside, colliding = faults.count(": outside: "), 2 * faults.count(": collision: ")
    print(f"Of {pieces} pieces, {outside / pieces:.1%} are outside and at most {colliding / pieces:.1%} collide")
