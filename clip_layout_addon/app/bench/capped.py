"""Runs `clip-layout` under a cap on memory. Arguments come as JSON on stdin, which holds a prompt of any length."""

import json
import sys

CAP = 512 * 10**6  # bytes of address space
HEAVY = ("torch", "bpy", "open_clip")


def cap_memory() -> None:
    if sys.platform == "linux":  # no other system enforces it
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))


def heavy_modules() -> list[str]:
    return [name for name in HEAVY if name in sys.modules]


def main() -> None:
    cap_memory()
    from .. import cli

    try:
        sys.exit(cli.main(json.load(sys.stdin)))
    finally:
        print(json.dumps(heavy_modules()))
