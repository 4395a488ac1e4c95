"""Rooms for Blender. The last scene is kept, as most requests are about the same one."""

from collections.abc import Callable, Sequence
from pathlib import Path

from ...buildings.copies import SEEN_IN_A_ROOM, materials_of, worth_seeing, write_copy
from ...buildings.focus import focused
from ...buildings.meshes import Meshes
from ...buildings.naming import Sight
from ...buildings.purposes import evident_type
from ...buildings.sights import ObjectEmbedder
from ...buildings.soup import copies_in
from ...buildings.spaces import Space
from ...buildings.things import Thing
from ...buildings.units import UNITS
from ...buildings.upright import check_upright, read_building
from ...domain.errors import ClipLayoutError, RoomRefused
from ...domain.schema import room_to_json
from ...domain.survey import Focus, Survey
from ...process.pipes import Json, report


class Finder:
    def __init__(self, clip_weights: Callable[[], Path]) -> None:
        self._clip_weights = clip_weights
        self._survey: Survey | None = None
        self._focused: dict[str, list[Space]] = {}
        self._meshes = Meshes()
        self._embedder: ObjectEmbedder | None = None

    def find(
        self,
        survey: Survey,
        focus: Focus | None,
        spots: list[list[float]],
        every: bool,
        exact: bool,
        purpose: str,
        materials: dict[str, str],
        blender: list[str],
        pieces: list[list[float]],
    ) -> Json:
        """All rooms with their types, or those of the focus. Without `every`, only the one that holds the first spot
        that any holds, else the largest. To "recognise" things, it may first ask for `materials`.
        It also says which of the `pieces`, each given by its middle, are `housed` in any room."""
        if survey != self._survey:
            self._survey, self._building = None, read_building(survey, copies_in(survey, self._meshes))
            check_upright(survey, self._building, focused=bool(focus))
            self._survey, self._focused = survey, {}
        building, notes = self._building, list(self._building.soup.notes)
        if focus and repr(focus) not in self._focused:
            self._focused[repr(focus)] = focused(building, focus)
        spaces = self._focused[repr(focus)] if focus else building.spaces
        housed = building.housed([*spaces, *building.spaces], pieces)
        if not every:
            held = next(filter(None, (building.at(spaces, spot) for spot in spots)), None)
            if exact and not (held := held or building.at(building.spaces, spots[0])):
                raise RoomRefused("No room is there. Select the room's floor")
            if not held and len(spaces) > 1:
                notes.append(f"The floor holds {len(spaces)} rooms; the largest is used. The 3D cursor picks another")
            spaces = [held or max(spaces, key=lambda space: round(space.plan.area, 2))]
        things = self._to_see(spaces, blender, notes) if purpose else []
        if needed := {name for _, thing in things for name in materials_of(building.soup, thing)[0]} - {"", *materials}:
            return {"materials": sorted(needed)}
        sights = self._sights(things, materials, notes) if things else {}
        if building.soup.unit != survey["metres_per_unit"]:
            notes.append(f"The scene was taken to be in {UNITS[building.soup.unit]}")
        if cut := max((space.walls.height for space in spaces if space.walls.are_cut_off), default=0):
            notes.append(f"The walls end at {cut:.1f} m, and were taken to go on to the ceiling")
        types = building.types(spaces, sights) if every else [None] * len(spaces)
        rooms = [building.room(space, sights) for space in spaces]
        dwellings = building.dwellings(spaces) if every else [0] * len(spaces)
        found = [
            {
                "room": room_to_json(room) | {"room_type": room_type},
                "evident_type": evident_type(space, room) or None,
                "dwelling": dwelling,
                "floor": space.floor,
                "zone": space not in building.spaces,
                "walled": space.plan.exterior.intersection(space.walls.beside).length > 1.5,
                "spot": building.in_world([*space.plan.representative_point().coords[0], space.level + 0.1]),
            }
            for space, room, room_type, dwelling in zip(spaces, rooms, types, dwellings, strict=True)
        ]
        return {"rooms": found, "housed": housed, "notes": notes}

    def _to_see(self, spaces: list[Space], blender: Sequence[str], notes: list[str]) -> list[tuple[Space, Thing]]:
        """The first that is found starts a Blender, which is then ready when the rest are."""
        soup, found = self._building.soup, []
        for space in spaces:
            pairs = zip(self._building.things(space), self._building.pieces(space, {}), strict=True)
            real = [(t, piece) for t, piece in pairs if len(t.faces) and soup.face[t.faces].min() >= 0]
            found += [(space, thing) for thing, piece in real if worth_seeing(thing, piece)][:SEEN_IN_A_ROOM]
            if found and self._embedder is None:
                try:
                    self._embedder = ObjectEmbedder(blender, soup.folder, self._clip_weights())
                except ClipLayoutError as error:
                    notes.append(f"The style does not follow your own objects. {error}")
                    return []
        return found

    def _sights(
        self, things: list[tuple[Space, Thing]], materials: dict[str, str], notes: list[str]
    ) -> dict[Thing, Sight]:
        assert self._embedder
        subjects, sides = zip(*(write_copy(space, thing, materials) for space, thing in things), strict=True)
        sights = self._embedder.look(
            subjects, lambda done, total: report(f"Looking at your objects: {done} of {total}")
        )
        if unseen := sum(sight is None for sight in sights):
            notes.append(f"{unseen} of your objects could not be rendered, so the style does not follow them")
        seen = zip(things, sights, sides, strict=True)
        return {thing: sight.turned(side) for (_, thing), sight, side in seen if sight}
