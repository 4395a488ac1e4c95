"""Which files each layout of a job gets, and their names."""

from dataclasses import dataclass, field
from typing import Any

SUFFIXES = {"blend": ".blend", "glb": ".glb", "usd": ".usdz", "mjcf": ".xml"}
PASSES = {"depth": "-depth.npy", "mask": "-mask.png", "normal": "-normal.npy", "boxes": "-boxes.json"}
USUAL_PASSES = ["depth", "mask"]
MESHES = "-meshes"  # ends the name of the folder beside an MJCF file
IN_A_ROOM = "eye"  # the view that a flat has for each of its rooms


@dataclass(frozen=True)
class Outputs:
    formats: list[str] = field(default_factory=list)
    views: dict[str, int] = field(default_factory=dict)  # the number of pictures of each
    plain_name: bool = False  # the only picture does not have its view in its name
    passes: list[str] = field(default_factory=list)
    camera: dict[str, Any] = field(default_factory=dict)
    keep_shell: bool = False
    # For the rest, None is the usual, so that a job from before an option stays the same job.
    quality: str | None = None
    light: str | None = None
    coco: bool | None = None
    wall_ids: bool | None = None
    whole_flat: bool | None = None
    colliders: bool | None = None
    triangles: int | None = None

    def __bool__(self) -> bool:
        return bool(self.formats or self.views)

    def series(self, rooms: int) -> list[tuple[str, int | None, list[str]]]:
        """Each view with the number of its room, which is None for a whole flat, and the names of its shots."""
        series: list[tuple[str, int | None, list[str]]] = []
        for view, count in self.views.items():
            names = [f"{view}-{n}" if n > 1 else view for n in range(1, count + 1)]
            if self.whole_flat and view == IN_A_ROOM:
                series += [(view, n, [f"room-{n + 1}-{name}" for name in names]) for n in range(rooms)]
            else:
                series.append((view, None if rooms > 1 else 0, names))
        return series

    def files(self, stem: str, rooms: int) -> dict[str, Any]:
        """By format; the table of `ids`; and under `views`, those of each shot."""
        files: dict[str, Any] = {name: stem + SUFFIXES[name] for name in self.formats}
        if "mjcf" in files:
            files["meshes"] = stem + MESHES
        if self:
            files["ids"] = f"{stem}-ids.json"
        for shot in (shot for *_, shots in self.series(rooms) for shot in shots):
            name = stem if self.plain_name else f"{stem}-{shot}"
            passes = {kind: name + PASSES[kind] for kind in self.passes}
            files.setdefault("views", {})[shot] = {"rgb": f"{name}.png", **passes, "camera": f"{name}-camera.json"}
        return files

    def names(self, stem: str, rooms: int) -> list[str]:
        files = self.files(stem, rooms)
        views = files.pop("views", {})
        return [*files.values(), *(name for shot in views.values() for name in shot.values())]
