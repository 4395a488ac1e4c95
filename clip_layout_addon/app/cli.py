"""The clip-layout command. torch is imported only after the input has been checked."""

import argparse
import io
import sys
from collections.abc import Sequence

from ..domain.causes import explained
from ..domain.errors import ClipLayoutError
from .commands import bench as bench_commands
from .commands import evaluation as evaluation_commands
from .commands import handover as handover_commands
from .commands import library as library_commands
from .commands import rooms as room_commands
from .commands import training as training_commands
from .preflight import check_inputs


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="clip-layout", description="Furnish rooms with CLIP-Layout.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in (
        room_commands,
        handover_commands,
        library_commands,
        training_commands,
        evaluation_commands,
        bench_commands,
    ):
        module.add_commands(commands)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # asset names may be in any script, and a pipe in any encoding
        sys.stdout.reconfigure(errors="backslashreplace")
    words: list[str] = []
    for word in sys.argv[1:] if argv is None else argv:
        # argparse would take the -Y of `--front -Y` for an option.
        words += [f"{words.pop()}={word}" if words[-1:] in (["--front"], ["--up"]) else word]
    args = _parser().parse_args(words)
    try:
        check_inputs(vars(args))
        return args.run(args)
    except (ClipLayoutError, OSError, ImportError, MemoryError) as error:
        print(f"error: {error if isinstance(error, ClipLayoutError) else explained(error)}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
