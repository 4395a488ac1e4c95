"""Options that the command line and the batch script share."""

import argparse
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from ..domain.brief import MOST_CANDIDATES, Brief
from ..domain.room_types import ROOM_TYPES, USUAL_FULLNESS
from ..library.choices import Choices, parse_tags, read_list
from ..networks.names import BUNDLED, DEFAULT

MAX_COUNT = 1_000_000


def positive(typed: str) -> int:
    if not typed.strip().isdecimal() or int(typed) < 1:
        raise argparse.ArgumentTypeError(f"needs a whole number of 1 or more, not {typed!r}")
    return int(typed)


def up_to(most: int, what: str) -> Callable[[str], int]:
    def parse(typed: str) -> int:
        if positive(typed) > most:
            raise argparse.ArgumentTypeError(f"the limit is {most:,} {what}")
        return int(typed)

    return parse


def count(typed: str) -> int:
    return 0 if typed.strip() == "0" else positive(typed)


def fullness(typed: str) -> float:
    text = typed.strip().lower().replace(",", ".").replace(" ", "")
    with suppress(ValueError):
        value = float(text[:-1]) / 100 if text.endswith("%") else float(text)
        if 0 <= value <= 1:
            return value
    raise argparse.ArgumentTypeError(f"needs a number from 0 (sparse) to 1 (lived-in), not {typed!r}")


def add_library_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--library",
        action="append",
        default=[],
        metavar="DIR",
        help="an index folder, starter or starter-dressing; may be repeated",
    )


def add_device_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--device", help="cpu, cuda or mps (default: the CPU for furnishing, else a GPU that works)")


def add_choice_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", default=DEFAULT, metavar="NAME|FILE", help=f"{', '.join(BUNDLED)}, or a checkpoint")
    add_library_option(parser)
    for name, metavar, meaning in (
        ("use", "ASSET", "use this asset for its kind"),
        ("never", "ASSET", "never use this asset"),
        ("tag", "TAG", "only assets with one of these tags"),
    ):
        parser.add_argument(
            f"--{name}", action="append", default=[], metavar=metavar, help=f"{meaning}; may be repeated"
        )
    parser.add_argument("--only", type=Path, metavar="FILE", help="only the assets in this list, one id a line")


def choices_of(args: argparse.Namespace) -> Choices:
    return Choices(args.use, args.never, parse_tags(args.tag), read_list(args.only) if args.only else ())


def add_furnish_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    layouts, candidates = up_to(MAX_COUNT, "layouts for each room"), up_to(MOST_CANDIDATES, "candidates")
    add("--room-type", metavar="TYPE", help=f"for every room: {', '.join(ROOM_TYPES)}")
    add("--prompt", default="", metavar="TEXT", help='a style, such as "dark wood"')
    add("--describe", default="", metavar="TEXT", help='what stands in the room, such as "a desk under the window"')
    add("--picture", default="", metavar="FILE", help="a picture whose style the room follows")
    add("--art", default="", metavar="DIR", help="a folder of your own images for the frames")
    add(
        "--fullness",
        type=fullness,
        default=USUAL_FULLNESS,
        metavar="F",
        help="from 0, sparse, to 1, lived-in (default: %(default)s)",
    )
    add("--count", type=layouts, default=1, metavar="N", help="layouts for each room (default: 1)")
    add("--candidates", type=candidates, default=1, metavar="N", help="keep the best of N arrangements (default: 1)")
    add("--seed", type=int, default=0)


def brief_of(args: argparse.Namespace) -> Brief:
    return Brief(args.prompt, args.describe, args.picture, args.fullness, args.seed, args.candidates, art=args.art)
