"""The command `evaluate`. torch is imported only after the input has been checked."""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...domain.errors import ClipLayoutError
from ...domain.files import digest_of, unused_folder
from ...evaluation.journal import UNFINISHED, Journal
from ...library.starter import STARTER
from ...networks.hub import extra
from ...networks.names import DEFAULT
from ..arguments import add_device_option, add_library_option, count, positive
from ..overwriting import add_overwrite_option, check_output_folder

if TYPE_CHECKING:
    from ...domain.room import Room
    from ...library.index import Library
    from ...training.corpus import Corpus

GENERATED_ROOMS, TRAINING_SAMPLE = 40, 1000
FOLDER = "clip_layout_evaluation"


def add_commands(commands: Any) -> None:
    evaluate = commands.add_parser("evaluate", help="measure models as the papers do; run it again to resume")
    evaluate.set_defaults(run=_evaluate)
    add = evaluate.add_argument
    add("test", nargs="?", type=Path, metavar="ROOMS", help="furnished rooms, or 3D-FRONT (default: generated ones)")
    add("--model", action="append", metavar="NAME|FILE", help=f"may be repeated (default: {DEFAULT})")
    add("--out", dest="folder", type=Path, metavar="DIR", help=f"default: a new folder, {FOLDER}")
    add("--rooms", type=positive, metavar="N", help=f"test rooms to use (default: all, or {GENERATED_ROOMS} generated)")
    add("--seeds", type=positive, default=5, metavar="N", help="default: %(default)s")
    add("--training", type=Path, metavar="ROOMS", help="the training rooms or --corpus, to look for copies in")
    add("--pictured", type=count, default=12, metavar="N", help="rooms rendered for FID (default: %(default)s)")
    add("--pixels", type=positive, default=224, metavar="N", help="of a view (default: %(default)s; the paper has 512)")
    add("--described", type=count, default=150, metavar="N", help="rule-made descriptions (default: %(default)s)")
    add("--descriptions", type=Path, metavar="FILE", help="written descriptions to test as well")
    add_library_option(evaluate)
    add_device_option(evaluate)
    add_overwrite_option(evaluate)


def _training_rooms(args: argparse.Namespace, beside_the_test: "list[Room]", library: "Library") -> "Corpus | None":
    from ...training.corpus import GeneratedCorpus
    from ...training.examples import generate
    from ...training.own_rooms import ROOM_FILES, read_own
    from ...training.recorded import RecordedCorpus
    from ...training.state import read_corpus
    from ...training.styles import Styles

    if args.training and args.training.is_file() and args.training.suffix.lower() not in (*ROOM_FILES, ".blend"):
        return GeneratedCorpus(read_corpus(args.training), Styles(library))
    if rooms := read_own([args.training], library)["train"] if args.training else beside_the_test:
        return RecordedCorpus(rooms, library)
    if not args.test:
        return GeneratedCorpus(
            generate(range(min(TRAINING_SAMPLE, 25 * (args.rooms or GENERATED_ROOMS))), False, []), Styles(library)
        )
    print("note: the nearest training room is left empty. Name the training rooms with --training", file=sys.stderr)
    return None


def _journal(args: argparse.Namespace, settings: str) -> Journal:
    """That of a stopped run with the same settings, or else a new one."""
    for folder in [args.folder] if args.folder else sorted(Path.cwd().glob(f"{FOLDER}*")):
        if (journal := Journal(folder, settings)).is_begun:
            print(f"note: going on with the evaluation in {folder}", file=sys.stderr)
            return journal
    if args.folder and (args.folder / UNFINISHED).is_dir() and not args.overwrite:
        raise ClipLayoutError(
            f"{args.folder} holds an unfinished evaluation with other models, rooms or options. "
            "Finish that, name another --out, or add --overwrite"
        )
    return Journal(args.folder or unused_folder(FOLDER), settings)


def _evaluate(args: argparse.Namespace) -> int:
    if args.folder and not (args.folder / UNFINISHED).is_dir():
        check_output_folder(args.folder, args.overwrite)
    if not 32 <= args.pixels <= 2048:
        raise ClipLayoutError(f"--pixels needs 32 to 2048, not {args.pixels}")
    extra("torchmetrics")
    from ...evaluation.described import rule_made, written
    from ...evaluation.held_out import held_out_rooms
    from ...evaluation.memorising import Neighbours
    from ...evaluation.pictures import embedders, photographer
    from ...evaluation.study import Study
    from ...evaluation.table import table
    from ...library.index import load_library
    from ...networks.device import pick_device
    from ...sampling.engine import Engine
    from ...training.own_rooms import is_front, read_own

    models = list(dict.fromkeys(args.model or [DEFAULT]))
    stems = [Path(model).stem for model in models]
    engines = {
        s if stems.count(s) == 1 else m: Engine(m, args.library, args.device)
        for m, s in zip(models, stems, strict=True)
    }
    library, training = load_library([STARTER, *args.library]), list["Room"]()
    if args.test:
        splits = read_own([args.test], library)
        pool, training = (splits["test"], splits["train"]) if is_front(args.test) else (splits["train"], [])
    else:
        for_written = 150 if args.descriptions else 0
        pool = held_out_rooms(max(args.rooms or GENERATED_ROOMS, args.described, for_written), library)
    usable = [room for room in pool if all(engine.furnishes(room) for engine in engines.values())]
    if not usable:
        raise ClipLayoutError("There is no test room of a type that every model furnishes with this library")
    if len(usable) < len(pool):
        print(f"note: test rooms left out, as a model cannot furnish them: {len(pool) - len(usable)}", file=sys.stderr)
    cases = {"Rule-made descriptions": rule_made(usable, library)[: args.described]} if args.described else {}
    cases |= {"Written descriptions": written(args.descriptions, usable)} if args.descriptions else {}
    rooms = usable[: args.rooms or (None if args.test else GENERATED_ROOMS)]
    neighbours = Neighbours(corpus) if (corpus := _training_rooms(args, training, library)) else None
    embed = embedders(pick_device(args.device)) if args.pictured else {}
    made_with = [(name, engine.model_hash, engine.library.digest) for name, engine in engines.items()]
    pictures, training_size = (args.pictured, args.pixels, [*embed]), corpus and corpus.rooms.sum()
    settings = made_with, rooms, cases, args.seeds, pictures, training_size, args.device
    journal = _journal(args, digest_of(settings)[:16])
    with photographer(library, args.pixels) as views:
        study = Study(rooms, library, args.seeds, journal, cases, neighbours, args.pictured, embed, views)
        for name, engine in engines.items():
            study.measure(name, engine)
    study.finish()
    print(table(study.results))
    what = f"{len(rooms)} rooms; means and standard deviations of {args.seeds} seeds"
    print(f"{what}. Wrote {journal.folder}", file=sys.stderr)
    return 0
