"""What comes of furnishing or changing a room."""

from dataclasses import dataclass, field

from ..domain.asset import Asset
from ..domain.room import Room
from ..domain.wish import Verdict


@dataclass(frozen=True)
class Result:
    room: Room
    notes: list[str] = field(default_factory=list)
    matches: list[Asset] = field(default_factory=list)  # of a replacement, the chosen one first
    successors: list[str | None] = field(default_factory=list)  # and the ids of the new pieces

    @property
    def wishes(self) -> list[Verdict]:
        """What became of each. The room carries them, so that they reach Blender and the room file with it."""
        return [Verdict(**verdict) for verdict in (self.room.made_with or {}).get("wishes", ())]
