"""Each frame has a picture of its own, which may be one of the user's images."""

import json
from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from PIL import Image

from clip_layout_addon.domain.brief import Brief
from clip_layout_addon.domain.errors import ClipLayoutError
from clip_layout_addon.domain.finish import Finish
from clip_layout_addon.domain.finish_schema import finishes_from_json
from clip_layout_addon.domain.materials import PICTURES
from clip_layout_addon.domain.room import Room
from clip_layout_addon.domain.schema import read_room, room_to_json
from clip_layout_addon.finishes.dealing import with_slot
from clip_layout_addon.finishes.pictures import shown_in
from clip_layout_addon.finishes.schemes import drawn
from clip_layout_addon.finishes.styles import MOTIFS_OF, PRINTS_OF
from clip_layout_addon.library import art
from clip_layout_addon.library.private import art_copy
from clip_layout_addon.library.starter import DESIGNS, FAMILIES
from clip_layout_addon.sampling.engine import Engine
from clip_layout_addon.sampling.piece_finishes import in_scheme
from clip_layout_addon.sampling.result import Result
from clip_layout_addon.sampling.wall_pictures import with_art

EMPTY = Room([(0, 0), (5, 0), (5, 4), (0, 4)], room_type="living_room", scheme=drawn("japandi", Random(0)))


@pytest.fixture(scope="module")
def hang():
    library = Engine().library

    def room_with(*models, key=0):
        pieces = [DESIGNS[f"starter/japandi/plain/{model}"].asset.at(1, 1, 1, 0) for model in models]
        return replace(EMPTY, objects=in_scheme(pieces, range(len(pieces)), EMPTY.scheme, library, key))

    return room_with


@pytest.fixture
def folder(tmp_path):
    for n, name in enumerate(("a.JPG", "b.png", "trip/c.webp", "trip/d.tif", ".hidden/e.png")):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        Image.new("RGB", (90, 60) if n else (60, 90), (50 * n, 0, 0)).save(tmp_path / name)
    return tmp_path


def framed(rooms, **brief):
    return with_art([EMPTY] * len(rooms), [Result(room) for room in rooms], Brief(**brief))


def test_every_family_has_motifs_and_a_print():
    assert set(MOTIFS_OF) == set(PRINTS_OF) == set(FAMILIES)
    assert {motif for motifs in MOTIFS_OF.values() for motif in motifs} < set(PICTURES)


def test_frames_of_one_asset_differ_and_are_kept_in_the_room_file(hang):
    room = hang(*["wall_art-50"] * 5, "wall_art-120", "decor-photo")
    motifs = shown_in(room.objects)
    assert motifs[5:] == ["brushstroke", "portrait"] and len(set(motifs)) == 7
    again = read_room(json.loads(json.dumps(room_to_json(room))))[0]
    assert [piece.finishes for piece in again.objects] == [piece.finishes for piece in room.objects]


def test_pictures_stay_themselves_in_a_new_accent(hang):
    room = hang("wall_art-50", "wall_art-120")
    after = with_slot(room, "accent", Finish("linen", "#aa2020"))
    for old, new in (
        [piece.finishes["picture"] for piece in pair] for pair in zip(room.objects, after.objects, strict=True)
    ):
        assert (new.pattern, new.variant, new.inks[2]) == (old.pattern, old.variant, "#aa2020")


def test_the_rooms_of_a_flat_use_up_the_motifs_before_one_comes_again(hang):
    rooms = [hang("wall_art-50", "wall_art-90", key=n) for n in range(3)]
    others = framed(rooms[1:], hung=tuple(shown_in(rooms[0].objects)))
    assert len({motif for room in (rooms[0], *(each.room for each in others)) for motif in shown_in(room.objects)}) == 6


def test_images_are_all_used_before_one_repeats(hang, folder):
    rooms = [hang("wall_art-160", key=0), hang("wall_art-90", key=1), hang(*["wall_art-50"] * 4, key=2)]
    names = [name for each in framed(rooms, art=folder, hung=()) for name in shown_in(each.room.objects)]
    assert len(set(names[:4])) == 4 and set(Counter(names).values()) == {2}


def test_a_frame_takes_the_image_that_it_crops_least_and_no_path_is_kept(hang, folder):
    (result,) = framed([hang("wall_art-50")], art=folder)
    (name,) = shown_in(result.room.objects)
    assert Image.open(art_copy(name)).size == (60, 90)
    assert folder.name not in json.dumps(room_to_json(result.room))


@pytest.mark.parametrize("name", ["turned.jpg", "turned.png", "turned.tif"])
def test_an_image_is_turned_upright_and_loses_its_notes(tmp_path, name):
    image, exif = Image.new("RGB", (90, 60), "blue"), Image.Exif()
    image.paste("red", (0, 0, 45, 60))
    exif.update({274: 6, 315: "Someone"})
    image.save(tmp_path / name, exif=exif)
    images = art.art_folder(str(tmp_path))
    assert [aspect for *_, aspect in images.readable(Random(0))] == [60 / 90]
    copy = Image.open(art_copy(images.take(1, Counter(), "")))
    assert copy.size == (60, 90) and copy.getpixel((30, 10))[0] > 240 and not copy.getexif()


@pytest.mark.parametrize(("mode", "value", "grey"), [("I;16", 32896, 128), ("RGBA", (0, 0, 0, 0), 255), ("1", 0, 0)])
def test_any_depth_and_transparency_is_read(tmp_path, mode, value, grey):
    Image.new(mode, (2000, 20), value).save(tmp_path / "odd.png")
    copy = Image.open(art_copy(art.art_folder(str(tmp_path)).take(1, Counter(), "")))
    assert (copy.width, copy.getpixel((5, 5))) == (1280, (grey,) * 3)


def test_a_damaged_image_is_named_and_left_out(hang, folder):
    (folder / "text.jpg").write_text("no image")
    (result,) = framed([hang(*["wall_art-50"] * 5)], art=folder)
    assert result.notes == ["Left out of the frames, as damaged or too large: text.jpg"]
    assert len(set(shown_in(result.room.objects))) == 4


def test_a_folder_without_images_or_with_too_many_is_refused(folder, monkeypatch):
    (folder / "empty").mkdir()
    monkeypatch.setattr(art, "ART_FILES", replace(art.ART_FILES, most=4))
    for name, words in (("empty", "holds no image"), ("b.png", "is no folder"), (".", "has over 4 files")):
        with pytest.raises(ClipLayoutError, match=words):
            art.art_folder(str(folder / name))


def test_a_room_file_cannot_name_another_file_as_an_image():
    with pytest.raises(ClipLayoutError, match="16 hexadecimal digits"):
        finishes_from_json({"picture": {"material": "paint", "images": ["../../photo"]}})
