"""Edits of a piece's finishes and of a room's scheme. They need no worker, so they keep up with a colour picker."""

import reprlib
from collections.abc import Iterator
from dataclasses import replace

import bpy
from bpy.types import Collection, Context, Object
from mathutils import Vector

from ..domain.colours import colour_named
from ..domain.errors import ClipLayoutError
from ..domain.finish import ROLES, Finish, Finishes, Scheme
from ..domain.kinds import identifier, spoken
from ..domain.materials import MATERIAL_NAMES, MATERIALS
from ..domain.room import Piece, Room
from ..finishes.dealing import with_slot
from ..process.client import Job, paced, to_the_end
from .build.changes import FINISHING
from .build.refinishing import design_of, refinishing, shown_finishes
from .build.repainting import repaint_shell
from .keep.fingerprints import Fingerprints
from .keep.hierarchy import middle_of, piece_root
from .keep.ownership import Audit, sign_again
from .properties import ASSET, FINISHES, KIND, SCHEME
from .read import roomlist
from .read.homes import all_homes, homes_at, plan_of
from .stored import finishes_on, scheme_on, store

DYED = ("textile", "paint")  # sorts of material that have no colour of their own
# For a colour alone, in a slot that a scheme does not have yet. The others are of cloth.
USUAL_MATERIALS = {
    "wall": "emulsion", "feature": "emulsion", "art": "emulsion", "floor": "floorboards", "trim": "paint",
    "fronts": "paint", "wood": "oak", "second_wood": "walnut", "tops": "oak", "metal": "steel", "rug": "wool",
}  # fmt: skip


def key_named(text: str, labels: dict[str, str], what: str) -> str:
    """Of a role or a slot, by its name or its label."""
    names = {identifier(label): name for name, label in labels.items()} | {name: name for name in labels}
    if identifier(text) not in names:
        raise ClipLayoutError(f"There is no {what} {reprlib.repr(text)}. Choose from {', '.join(labels)}")
    return names[identifier(text)]


def edited(finish: Finish, colour: str = "", material: str = "") -> Finish:
    """Another material brings its own colour, unless both are dyed: oak becomes walnut, and sage stays sage."""
    if material.strip():
        if not (name := MATERIAL_NAMES.get(spoken(identifier(material)))):
            raise ClipLayoutError(f"There is no material {reprlib.repr(material)}. Choose from {', '.join(MATERIALS)}")
        stays = name == finish.material or all(MATERIALS[each].sort in DYED for each in (name, finish.material))
        finish = replace(finish, material=name) if stays else Finish(name, MATERIALS[name].colour)
    if colour.strip():
        if not (code := colour_named(colour[:60])):
            raise ClipLayoutError(
                f'{reprlib.repr(colour)} is no colour. Give a name such as "sage green", or "#9caf88"'
            )
        finish = replace(finish, colour=code)
    return finish


def set_finish(roots: list[Object], role: str = "", colour: str = "", material: str = "") -> Job[int]:
    """On those that have the role, or without one on each piece's main role. Returns how many they are."""
    role, wanted = role.strip() and key_named(role, ROLES, "role"), {}
    for root in roots:
        if root.library or root.override_library:
            raise ClipLayoutError(f"{root.name} is linked from another file and cannot be changed here")
        shown = shown_finishes(root)
        if (part := role or next(iter(shown), "")) in shown:
            wanted[root] = finishes_on(root) | {part: edited(shown[part], colour, material)}
    if not wanted:
        if not (roles := ", ".join(shown_finishes(roots[0]))):
            raise ClipLayoutError(f"{roots[0].name} is no starter piece, so it keeps its own materials")
        raise ClipLayoutError(f"{roots[0].name} has no {role}. Choose from {roles}")
    yield from to_the_end(paced(FINISHING, refinishing(wanted, Fingerprints())))
    return len(wanted)


def slot_edited(scheme: Scheme | None, slot: str, colour: str = "", material: str = "") -> Finish:
    if scheme and slot in scheme.finishes:
        return edited(scheme.finishes[slot], colour, material)
    if not (colour.strip() or material.strip()):
        raise ClipLayoutError(f"This room's scheme has no {spoken(slot)} yet. Give a colour or a material")
    usual = edited(Finish("cotton", ""), material=material or USUAL_MATERIALS.get(slot, "")).material
    return edited(Finish(usual, MATERIALS[usual].colour), colour)


def set_slot(home: Collection, slot: str, finish: Finish) -> Job[int]:
    """The slot is kept from now on. The pieces that drew from it follow and stay ours. Returns how many they are."""
    scheme, plan, audit = scheme_on(home) or Scheme(), plan_of(home), Audit()
    starters = [obj for obj in bpy.context.scene.objects if FINISHES in obj and KIND in obj and design_of(obj)]
    members = set(home.objects)
    roots = [root for root in starters if root in members or (plan and plan.holds(middle_of([root])))]
    before = [_unplaced(root) for root in roots]
    room = with_slot(Room([], objects=before, scheme=scheme), slot, finish)
    changed = (each for each in zip(roots, before, room.objects, strict=True) if each[1] != each[2])
    wanted: dict[Object, Finishes] = {}
    for root, _, now in changed:
        if not audit.claim(root):
            wanted[root] = now.finishes or {}
        yield FINISHING

    def steps() -> Iterator[None]:
        yield from refinishing(wanted, audit.fingerprints)
        for root in wanted:
            sign_again([root], audit)
            yield
        store(home, SCHEME, room.scheme)
        if plan:
            repaint_shell(scheme, room.scheme, plan.holds)

    yield from to_the_end(paced(FINISHING, steps()))
    return len(wanted)


def _unplaced(root: Object) -> Piece:
    return Piece(root[KIND], (0, 0, 0), root.dimensions[:], id=root.name, asset=root[ASSET], finishes=finishes_on(root))


def keep_slot(home: Collection, slot: str, keep: bool) -> None:
    """Its finish stays as it is for now."""
    if scheme := scheme_on(home):
        kept = [name for name in scheme.kept or () if name != slot]
        if keep:
            kept.append(slot)
        store(home, SCHEME, replace(scheme, kept=tuple(kept) or None))


def shown_home(context: Context) -> Collection | None:
    """Of the selected piece or floor, else of the room picked in the list, else the only one. This is quick."""
    homes = [home for home in all_homes() if scheme_on(home)]
    obj = context.object if context.object and context.object.select_get() else None
    if root := piece_root(obj):
        own, there = [home for home in homes if root.name in home.objects], homes_at(middle_of([root]), None)
        near = [home for home in own if home in there] or there or own
    elif (listed := roomlist.active_entry()) and obj in (None, listed.floor):
        near = homes_at(listed.floor.matrix_world @ Vector(listed.spot), listed.floor)
    elif obj:
        near = [home for home in homes if (plan := plan_of(home)) and plan.floor == obj.name]
        near = near if len(near) == 1 else homes_at(context.scene.cursor.location if near else middle_of([obj]), obj)
    else:
        near = homes if len(homes) == 1 else []
    return next((home for home in near if home in homes), None)
