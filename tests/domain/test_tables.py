"""Kinds and room types are named in their two tables, and a new row is all that a new one needs."""

import ast
import json
import shutil
from collections import Counter

import pytest
from helpers import ROOT, python

from clip_layout_addon.domain.kinds import KINDS, LOOSE_NOUNS, MOUNTS, SENTENCE_NOUNS, TRAITS
from clip_layout_addon.domain.names import NAMES_A_KIND, NOUNS, kind_named
from clip_layout_addon.domain.room_types import ALL_ROOM_TYPES, ROLES
from clip_layout_addon.library.recognition.things import THINGS

PACKAGE = ROOT / "clip_layout_addon"
ALLOWED = (
    "domain/kinds/", "domain/room_types/",
    "training/designer/",
    "domain/finish.py", "domain/materials.py", "finishes/",  # a role, slot or material may be called rug or mirror
    "blender/build/starter/", "library/models/", "library/shapes.py", "library/starter.py", "library/starter_words.py",
    "library/sources/future.py", "library/sources/sweethome.py", "training/front/",
    "library/recognition/things.py", "library/things/", "training/ledges.py", "language/vocabulary.py",
    "handover/symbols.py",
)  # fmt: skip
NAMES = {*KINDS, *ALL_ROOM_TYPES} - {"library"}  # in code, that word means a collection of assets
MOST_NAMED = 36  # many of them only look like a name, as "other" and a layer's role "kitchen" do


def names_in(package):
    return Counter(
        path.relative_to(package).as_posix()
        for path in package.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Constant) and node.value in NAMES
    )


def test_code_names_almost_no_kind_and_no_room_type():
    found = {path: count for path, count in names_in(PACKAGE).items() if not path.startswith(ALLOWED)}
    assert sum(found.values()) <= MOST_NAMED, found


def test_the_tables_refer_only_to_what_exists():
    for kind in KINDS.values():
        assert set(kind.traits.split()) <= TRAITS.keys() and kind.mount in MOUNTS
    meant = [*LOOSE_NOUNS.values(), *SENTENCE_NOUNS.values(), *(row.assumed for row in ALL_ROOM_TYPES.values())]
    meant += [names for kind in KINDS.values() for names in kind.neighbours.values()]
    assert set().union(*meant) <= KINDS.keys()
    assert sorted(role for row in ALL_ROOM_TYPES.values() for role in row.roles) == sorted(ROLES)
    signs = [sign for row in ALL_ROOM_TYPES.values() for sign in row.signs]
    labels = {"stair", *(thing.captions[0] for thing in THINGS)}
    assert {name for sign in signs for name in sign.of + sign.along_with + sign.unless} <= {*KINDS, *labels}


def test_no_noun_stands_in_two_rows():
    cells = [cell for kind in KINDS.values() for cell in (kind.names, kind.sorts, kind.nearest) if cell]
    assert [noun for noun, count in Counter(", ".join(cells).split(", ")).items() if count > 1] == []


@pytest.mark.parametrize(
    ("noun", "in_a_file", "in_a_wish", "met_by_any"),
    [
        ("couch", "sofa", ("sofa",), True),
        ("bunk bed", "bed", ("bed",), False),
        ("cot", None, ("bed",), False),
        ("reading lamp", "lamp", ("floor_lamp", "table_lamp"), True),
        ("piano", None, None, False),
    ],
)
def test_a_synonym_differs_from_a_narrower_and_a_nearest_noun(noun, in_a_file, in_a_wish, met_by_any):
    assert (kind_named(noun)[0], NOUNS.get(noun), noun in NAMES_A_KIND) == (in_a_file, in_a_wish, met_by_any)


NEW_ROWS = {
    "kinds/bathroom.py": '"paper_lantern": Kind((0.3, 0.3, 0.6), (0.2, 1.0), 18, "lamp", '
    'names="andon", sorts="chochin"),',
    "room_types/__init__.py": '"kids_den": RoomType("Den", 9, "den", (Need(("sofa",)),), '
    'signs=(Sign(0, ("paper_lantern",)),)),',
}
USING_THEM = """
import json, os
from types import SimpleNamespace
import bpy
import clip_layout_addon
from clip_layout_addon.blender.build.pieces import place
from clip_layout_addon.blender.build.shell import Shell
from clip_layout_addon.blender.build.stock import Stock
from clip_layout_addon.blender.render import cutaway, eye_level
from clip_layout_addon.blender.render.camera import Camera
from clip_layout_addon.blender.ui.settings import ROOM_TYPE
from clip_layout_addon.buildings.purposes import evident_type
from clip_layout_addon.domain.schema import room_from_json
from clip_layout_addon.handover.plan import thumbnail
from clip_layout_addon.language.lexicon import tokens_of
from clip_layout_addon.language.parser import read_description
from clip_layout_addon.language.verdicts.traits import Traits
from clip_layout_addon.language.query import read_query
from clip_layout_addon.library.corrections import parse_kind
from clip_layout_addon.library.recognition.names import kinds_named
from clip_layout_addon.library.recognition.recogniser import KNOWN_KINDS, load_recogniser

def menu(name):
    operators = (getattr(bpy.ops.clip_layout, each).get_rna_type() for each in dir(bpy.ops.clip_layout))
    return [each.properties[name].enum_items.keys() for each in operators if name in each.properties]

clip_layout_addon.register()
load_recogniser()
lantern = {"kind": "Andon", "center": [2, 2, 0.3], "size": [0.4, 0.4, 0.6]}
room = room_from_json({"room_type": "Kids Den", "floor": [[0, 0], [4, 0], [4, 4], [0, 4]], "objects": [lantern]})
piece, request = room.objects[0], read_description("two andons in the kids den", room.room_type)
traits, shell = Traits(piece, SimpleNamespace(by_id={})), Shell(room)
print(json.dumps({
    "file": [room.room_type, piece.kind],
    "description": [request.counts(), request.tokens[-1].value],
    "replace": read_query("a red chochin").kinds,
    "met": [bool(traits.bear_out(token)) for token in tokens_of("large andon chochin")],
    "correct": parse_kind("Paper Lanterns"),
    "menus": [["paper_lantern" in items for items in menu("kind")], ROOM_TYPE["items"][-1][1]],
    "guessed": "paper_lantern" in {*KNOWN_KINDS, *kinds_named("andon", [])},
    "found": evident_type(SimpleNamespace(names=[], plan=SimpleNamespace(area=16)), room),
    "drawn": bool((thumbnail(room, 80, 80) != thumbnail(room_from_json({"floor": room.floor}), 80, 80)).any()),
    "placed": place(piece, room, None, [bpy.context.scene.collection], Stock({})).name,
    "views": [cutaway.viewpoint(shell).z > 0, eye_level.framings(room, [Camera()])[0].pose.translation.z > 1],
}), flush=True)
os._exit(0)  # bpy may hang in its destructors
"""


def test_a_new_row_is_all_that_a_kind_or_a_room_type_needs(tmp_path):
    copy = shutil.copytree(
        PACKAGE, tmp_path / PACKAGE.name, ignore=shutil.ignore_patterns("default.*", "sceneformer*.safetensors")
    )
    for name, row in NEW_ROWS.items():
        table = copy / "domain" / name
        source = table.read_text(encoding="utf-8")
        table.write_text(source.replace("\n}  # fmt: skip", f"\n{row}\n}}", 1), encoding="utf-8")
    done = python("-c", USING_THEM, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout.splitlines()[-1]) == {
        "file": ["kids_den", "paper_lantern"],
        "description": [{"paper_lantern": 2}, ["kids_den"]],
        "replace": ["paper_lantern"],
        "met": [True, True, False],
        "correct": "paper_lantern",
        "menus": [[True, True], "Den"],
        "guessed": False,
        "found": "kids_den",
        "drawn": True,
        "placed": "Paper Lantern",
        "views": [True, True],
    }
