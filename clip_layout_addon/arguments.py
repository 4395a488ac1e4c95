"""Options that the command line and the batch script share."""

import argparse

from .scene.kinds import ROOM_TYPES


def positive(typed: str) -> int:
    if not typed.strip().isdecimal() or int(typed) < 1:
        raise argparse.ArgumentTypeError(f"needs a whole number of 1 or more, not {typed!r}")
    return int(typed)


def add_furnish_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--room-type", metavar="TYPE", help=f"for every room: {', '.join(ROOM_TYPES)}")
    parser.add_argument("--prompt", default="", metavar="TEXT", help='a style, such as "dark wood"')
    parser.add_argument("--count", type=positive, default=1, metavar="N", help="layouts for each room (default: 1)")
    parser.add_argument("--seed", type=int, default=0)
