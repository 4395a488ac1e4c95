"""What may be asked of an export."""

from dataclasses import dataclass, field

from ...process.pipes import Json

MARK = "Exported by CLIP-Layout"  # in each file, so that only such a one is replaced unasked


@dataclass(frozen=True)
class ExportOptions:
    colliders: bool = False  # in glTF. The formats for simulators always have them
    triangles: int | None = None
    python: str | None = None  # the one that may have V-HACD, if not the worker's usual one
    own: list[Json] = field(default_factory=list)  # the user's furniture: its `kind`, and the names of its `objects`
    prefix: str = ""  # of the files' names until they are published
