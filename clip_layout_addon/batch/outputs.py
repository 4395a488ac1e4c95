"""Which files each layout of a job gets, and their names."""

from dataclasses import dataclass, field
from typing import Any

SUFFIXES = {"blend": ".blend", "glb": ".glb", "usd": ".usdz"}
PASSES = {"depth": "-depth.npy", "mask": "-mask.png"}


@dataclass(frozen=True)
class Outputs:
    formats: list[str] = field(default_factory=list)
    views: dict[str, int] = field(default_factory=dict)  # the number of pictures of each
    plain_name: bool = False  # the only picture does not have its view in its name
    passes: list[str] = field(default_factory=list)
    camera: dict[str, Any] = field(default_factory=dict)
    keep_shell: bool = False
    quality: str | None = None  # None is the usual one, so that a job from before these options stays the same job
    light: str | None = None

    def __bool__(self) -> bool:
        return bool(self.formats or self.views)

    def shots(self, view: str) -> list[str]:
        return [f"{view}-{n}" if n > 1 else view for n in range(1, self.views[view] + 1)]

    def files(self, stem: str) -> dict[str, Any]:
        """By format; the table of `ids`; and under `views`, those of each shot."""
        files: dict[str, Any] = {name: stem + SUFFIXES[name] for name in self.formats}
        if self:
            files["ids"] = f"{stem}-ids.json"
        for shot in (shot for view in self.views for shot in self.shots(view)):
            name = stem if self.plain_name else f"{stem}-{shot}"
            passes = {kind: name + PASSES[kind] for kind in self.passes}
            files.setdefault("views", {})[shot] = {"rgb": f"{name}.png", **passes, "camera": f"{name}-camera.json"}
        return files

    def names(self, stem: str) -> list[str]:
        files = self.files(stem)
        views = files.pop("views", {})
        return [*files.values(), *(name for shot in views.values() for name in shot.values())]
