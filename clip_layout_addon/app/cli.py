"""The clip-layout command. It imports only what the subcommand needs, and torch once the input has been checked."""

import argparse
import io
import sys
from collections.abc import Sequence
from importlib import import_module

from ..domain.causes import explained
from ..domain.errors import ClipLayoutError
from ..process.loading import for_good

# Each with the module in `commands/` that gives it its options.
COMMANDS = {
    "furnish": ("rooms", "furnish the rooms of a room file"),
    "revise": ("rooms", "change each room as the words say, and keep all else"),
    "replace": ("rooms", "replace one object in each room with the closest match to a prompt"),
    "rooms": ("finding", "find the rooms of a scene or a drawing"),
    "plan": ("handover", "draw the rooms of a room file to scale"),
    "schedule": ("handover", "list the furniture of a room file for a spreadsheet"),
    "library": ("library", "index, list, search and correct furniture"),
    "credits": ("library", "list the authors and licences of a scene's furniture"),
    "train": ("training", "train a model on your rooms or generated ones; run it again to resume"),
    "front": ("training", "turn 3D-FRONT into room files for training, validation and testing"),
    "evaluate": ("evaluation", "measure models as the papers do; run it again to resume"),
    "bench": ("bench", "measure speed and memory on this computer"),
}


def _parser(command: str) -> argparse.ArgumentParser:
    """For a word that is no command, it only lists them."""
    parser = argparse.ArgumentParser(prog="clip-layout", description="Furnish rooms with CLIP-Layout.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    if command in COMMANDS:
        module, summary = COMMANDS[command]
        with for_good():
            import_module(f".commands.{module}", __package__).add_commands(commands)
        own = commands.choices[command]
        own.description = own.description or f"{summary[0].upper()}{summary[1:]}."
    else:
        for name, (_, summary) in COMMANDS.items():
            commands.add_parser(name, help=summary)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # asset names may be in any script, and a pipe in any encoding
        sys.stdout.reconfigure(errors="backslashreplace")
    words: list[str] = []
    for word in sys.argv[1:] if argv is None else argv:
        # argparse would take the -Y of `--front -Y` for an option.
        words += [f"{words.pop()}={word}" if words[-1:] in (["--front"], ["--up"]) else word]
    try:
        args = _parser(next((word for word in words if word != "--"), "")).parse_args(words)
        from .preflight import check_inputs

        check_inputs(vars(args))
        return args.run(args)
    except (ClipLayoutError, OSError, ImportError, MemoryError) as error:
        print(f"error: {error if isinstance(error, ClipLayoutError) else explained(error)}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
