"""The commands `train` and `front`. torch is imported only after the input has been checked."""

import argparse
import math
from pathlib import Path
from typing import Any

from ...domain.errors import ClipLayoutError
from ...domain.roomfile import write_rooms
from ...library.choices import read_list
from ...library.starter import FAMILIES, STARTER
from ...networks.names import DEFAULT, PRESET_NAMES
from ...training.front.splits import SPLITS, read_splits
from ..arguments import add_device_option, positive
from ..overwriting import FileKind, add_overwrite_option, check_output, check_output_folder, real_path

ROOMS, STEPS = 100_000, 12_000
ROOMS_TO_REMEMBER, FEWEST_STEPS = 1000, 300  # for fine-tuning


def _rate(typed: str) -> float:
    if not 0 < (rate := float(typed.replace(",", "."))) < math.inf:
        raise argparse.ArgumentTypeError(f"needs a number above 0, not {typed!r}")
    return rate


def add_commands(commands: Any) -> None:
    train = commands.add_parser("train", help="train a model on your rooms or generated ones; run it again to resume")
    train.set_defaults(run=_train)
    add = train.add_argument
    add("own", nargs="*", type=Path, metavar="ROOMS", help="room files, furnished scenes, folders of them, or 3D-FRONT")
    add("--out", type=Path, required=True, metavar="FILE", help="the checkpoint to write")
    add("--preset", type=str.lower, choices=PRESET_NAMES, help=f"the network (default: {DEFAULT})")
    add("--small", action="store_true", help="a paper's network in a size that trains on a CPU")
    add("--start", metavar="NAME|FILE", help="go on from these weights: a bundled model, or a checkpoint")
    add("--validation", type=Path, metavar="ROOMS", help="default: a tenth of your rooms")
    add("--library", action="append", default=[], metavar="DIR", help="your rooms' assets, or some to mix in")
    add("--steps", type=positive, help=f"batches (default: {STEPS}, and fewer for fine-tuning on your rooms)")
    add("--batch", type=positive, metavar="N", help="rooms in a batch (default: the preset's)")
    add("--learning-rate", type=_rate, metavar="RATE", help="default: the preset's")
    add("--rooms", type=positive, metavar="N", help=f"rooms to generate (default: {ROOMS})")
    add("--corpus", type=Path, metavar="FILE", help="keep the generated rooms here, for other runs")
    add("--varied", action="store_true", help="generate with furniture of any size and look")
    add("--hold-out", choices=FAMILIES, help="a starter family to keep unseen, for testing")
    add("--seed", type=int, default=0)
    add_device_option(train)
    add_overwrite_option(train)

    front = commands.add_parser("front", help="turn 3D-FRONT into room files for training, validation and testing")
    front.set_defaults(run=_front)
    add = front.add_argument
    add("houses", type=Path, metavar="HOUSES", help="the folder with 3D-FRONT's .json files")
    add("--library", action="append", required=True, metavar="DIR", help="an index of 3D-FUTURE")
    add("--out", dest="folder", type=Path, required=True, metavar="DIR", help="for train.jsonl, val.jsonl, test.jsonl")
    add("--subset", type=str.lower, choices=("bedroom", "living", "dining", "library"), help="default: all four")
    add("--split", type=Path, action="append", metavar="CSV", help="may be repeated (default: a split by house)")
    add("--exclude", type=Path, metavar="FILE", help="room ids to drop, one a line")
    add("--blacklist", type=Path, metavar="FILE", help="model ids whose rooms are dropped, one a line")
    add("--drop-mirrored", action="store_true", help="drop rooms with a mirrored piece, as ATISS does")
    add("--unfiltered", action="store_true", help="keep the rooms that only the benchmark's filters would drop")
    add_overwrite_option(front)


def _check_spare_files(args: argparse.Namespace) -> None:
    """The trainer keeps two files beside --out, and deletes them at the end. It always reads the state first."""
    spare_corpus, state = (args.out.with_name(f"{args.out.name}.{part}") for part in ("corpus", "state"))
    if args.corpus and real_path(args.corpus) in map(real_path, (args.out, spare_corpus, state)):
        raise ClipLayoutError(f"The run would not keep {args.corpus}, as it needs that name. Name another --corpus")
    check_output(spare_corpus, args.overwrite, A_CORPUS, [args.start, args.validation, *args.own])


def _is_a_corpus(path: Path) -> bool:
    from ...training.state import read_corpus

    try:
        return bool(read_corpus(path))
    except ClipLayoutError:
        return False


A_CORPUS = FileKind("a training corpus", _is_a_corpus)


def _train(args: argparse.Namespace) -> int:
    check_output(args.out, args.overwrite, inputs=[*args.own, args.start, args.validation, args.corpus, *args.library])
    _check_spare_files(args)
    if args.validation and not args.own:
        raise ClipLayoutError("--validation goes with rooms of your own to train on")
    from ...library.index import load_library
    from ...networks.checkpoint import checkpoint_path, load_checkpoint
    from ...networks.device import pick_device
    from ...training.own_rooms import hold_out, read_own
    from ...training.state import Run
    from ...training.trainer import train

    device, start = pick_device(args.device), checkpoint_path(args.start) if args.start else None
    preset = load_checkpoint(start).config.preset if start else args.preset or DEFAULT
    if args.preset not in (None, preset):
        raise ClipLayoutError(f"{start} is of the preset {preset}, not {args.preset}")
    library = load_library([STARTER, *args.library])
    splits = read_own(args.own, library)
    own = splits["train"]
    validation = read_own([args.validation], library)["train"] if args.validation else splits["val"]
    if args.own and not own:
        raise ClipLayoutError("All of the rooms are held out, so none is left to train on")
    if not validation:
        own, validation = hold_out(own)
    tunes = bool(own and start)
    run = Run(
        rooms=args.rooms or (ROOMS_TO_REMEMBER if tunes else ROOMS),
        steps=args.steps or (min(STEPS, max(FEWEST_STEPS, 2 * len(own))) if tunes else STEPS),
        seed=abs(args.seed),
        varied=args.varied,
        hold_out=args.hold_out,
        preset=preset,
        small=args.small,
        learning_rate=args.learning_rate,
        batch=args.batch,
    )
    train(args.out, run, device, start, args.library, own, validation, args.corpus)
    print(f"Wrote {args.out}")
    return 0


def _front(args: argparse.Namespace) -> int:
    files = {split: args.folder / f"{split}.jsonl" for split in SPLITS}
    check_output_folder(args.folder, overwrite=True)  # other files in it are no matter
    for path in files.values():
        check_output(path, args.overwrite, inputs=[args.exclude, args.blacklist, *(args.split or ())])
    excluded, blacklist = ({line.lower() for line in read_list(p)} if p else () for p in (args.exclude, args.blacklist))
    splits = read_splits(args.split) if args.split else None
    from ...library.index import load_library
    from ...training.front.benchmark import Selection, read_front

    selection = Selection(args.subset, not args.unfiltered, args.drop_mirrored, splits, excluded, blacklist)
    front = read_front(args.houses, load_library(args.library), selection)
    for split, rooms in front.rooms.items():
        if rooms:
            write_rooms(files[split], rooms)
        else:  # an earlier run's rooms would pass for part of this split
            files[split].unlink(missing_ok=True)
    print(front.report())
    return 0
