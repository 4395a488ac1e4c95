"""A library loses nothing, takes no source for another, and tells nobody's paths."""

import gzip
import io
import json
import os
import shutil
from dataclasses import replace
from pathlib import Path

import bpy
import pytest
import torch
import zstandard
from furniture import add_cube, assets_of, export, new_file, write_picture, write_textured_obj
from released import restore
from safetensors.torch import save_file

from clip_layout_addon.app.cli import main
from clip_layout_addon.domain.errors import ClipLayoutError
from clip_layout_addon.library.catalogue import Catalogue
from clip_layout_addon.library.identity import Arrival
from clip_layout_addon.library.index import INDEX, load_library
from clip_layout_addon.library.indexing import add_source, editing
from clip_layout_addon.library.private import without_folders

pytestmark = pytest.mark.usefixtures("addon")
STOOL, WARDROBE = (0.4, 0.4, 0.45), (1.5, 0.6, 2.1)


def write_box(path, size):
    new_file()
    add_cube("Cube", size)
    os.utime(export(path), (1e9, 1e9))  # all alike, as in many archives
    return path.parent


def run(*words):
    return main(["library", *map(str, words)])


def authors(library):
    joined = load_library([str(library)])
    return {a.id: a.author for a in (*joined.assets, *(a for _, a in joined.left_out)) if a.model}


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def files_that_name(text, library):
    def unpacked(path, content):
        if path.suffix != ".blend":
            return content
        if content.startswith(b"\x1f\x8b"):
            return gzip.decompress(content)
        return zstandard.ZstdDecompressor().stream_reader(io.BytesIO(content), read_across_frames=True).read()

    return [path for path, content in contents(library).items() if text.encode() in unpacked(path, content)]


@pytest.fixture(scope="module")
def stool_library(tmp_path_factory, tools, addon):
    folder = tmp_path_factory.mktemp("stool")
    add_source(write_box(folder / "download/scene.glb", STOOL), folder / "library", tools)
    assert run("correct", folder / "library", "scene.glb", "--kind", "stool", "--author", "Maker") == 0
    return folder


@pytest.fixture
def stool(stool_library, tmp_path, monkeypatch):
    """A source and its library, on a computer that has seen neither."""
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    shutil.copytree(stool_library, tmp_path, dirs_exist_ok=True)
    return tmp_path / "download", tmp_path / "library"


@pytest.mark.parametrize("place", ["elsewhere/download", "download"])
def test_another_download_with_the_same_names_is_a_new_source(stool, tmp_path, tools, place):
    source, library = stool
    shutil.rmtree(source)
    add_source(write_box(tmp_path / place / "scene.glb", WARDROBE), library, tools)
    expected = {"download/scene.glb": "Maker", "download-2/scene.glb": ""}
    assert authors(library) == expected and len(list(library.rglob("*.blend"))) == 2
    with editing(library, tools) as editor:
        assert "Its assets are kept" in editor.update()[0].summary
    with pytest.raises(ClipLayoutError, match="another source named download"):
        add_source(tmp_path / place, library, tools, name="download")
    assert authors(library) == expected


def test_an_edit_keeps_its_id_and_a_broken_file_keeps_its_copy(stool, tools):
    source, library = stool
    (asset,) = add_source(write_box(source / "scene.glb", (0.4, 0.4, 0.6)), library, tools).assets
    assert (asset.id, asset.author) == ("download/scene.glb", "Maker")
    assert asset.size[2] / asset.size[0] == pytest.approx(1.5, abs=0.01)
    (source / "scene.glb").write_text("cut short")
    report = add_source(source, library, tools)
    assert report.assets == [asset] and (library / asset.model).exists() and "is kept" in report.skipped[0].notes[0]


def test_a_removed_sources_corrections_wait_for_it_alone(stool, tmp_path, tools):
    source, library = stool
    assert run("remove", library, "download") == 0
    other = write_box(tmp_path / "other/download/scene.glb", WARDROBE)
    catalogue = Catalogue(library)
    assert not Arrival(other, tmp_path).names_in(catalogue) and catalogue.new_name(other, None, ()) == "download-2"
    add_source(source.rename(tmp_path / "renamed"), library, tools)
    assert authors(library) == {"download/scene.glb": "Maker"}


def test_what_counts_as_the_same_source(tmp_path):
    released = restore(tmp_path / "released")
    source, catalogue = released / "furniture", Catalogue(released / "library")

    def names(folder):
        return Arrival(folder, tmp_path).names_in(catalogue)

    copy = shutil.copytree(source, tmp_path / "copy")
    assert names(source) == ["furniture"] and names(copy) == [], "the source itself is still there"
    (source / "sorted").mkdir()
    for path in list(source.glob("*.*")):
        path.rename(source / "sorted" / path.name)
    assert names(source) == ["furniture"]
    shutil.rmtree(source)
    write_box(source / "other.glb", STOOL)
    assert names(source) == [] and names(copy) == ["furniture"]
    write_box(copy / "bed.glb", STOOL)
    assert names(copy) == ["furniture"]
    write_box(copy / "fridge.glb", STOOL)
    assert names(copy) == []


@pytest.mark.skipif(os.name == "nt", reason="needs symbolic links")
def test_models_on_an_unplugged_drive_or_in_a_broken_archive_are_kept(stool, tmp_path, tools):
    source, library = stool
    (source / "linked").symlink_to(drive := write_box(tmp_path / "drive/box.glb", WARDROBE))
    archive = Path(shutil.make_archive(source / "zipped", "zip", drive))
    add_source(source, library, tools)
    shutil.rmtree(drive)
    archive.write_text("cut short")
    assert "2 files" in add_source(source, library, tools).notes[0] and len(authors(library)) == 3
    (source / "linked").unlink()
    archive.unlink()
    add_source(source, library, tools)
    assert list(authors(library)) == ["download/scene.glb"]


def test_a_renamed_file_keeps_its_id(tmp_path, tools):
    file = write_box(tmp_path / "box.glb", STOOL) / "box.glb"
    add_source(file, tmp_path / "library", tools)
    add_source(file.rename(tmp_path / "seat.glb"), tmp_path / "library", tools)
    assert list(authors(tmp_path / "library")) == ["box/box.glb"]


@pytest.mark.parametrize("damage", [None, lambda b: b[:200], lambda b: b[:-500] + bytes(500)])
def test_a_lost_index_is_rebuilt_with_sources_that_are_gone(tmp_path, damage, capsys):
    released = restore(tmp_path / "released")
    library, index = released / "library", released / "library/index.safetensors"
    assert run("rebuild", library) == 0
    before = assets_of(library)
    shutil.rmtree(released / "furniture")
    index.write_bytes(damage(index.read_bytes())) if damage else index.unlink()
    assert run("list", library) == 1 and "clip-layout library rebuild" in capsys.readouterr().err
    assert run("rebuild", library) == 0
    assert assets_of(library) == before and len(before) == 4


def test_adding_to_a_library_without_its_index_keeps_the_other_sources(stool, tmp_path, tools):
    source, library = stool
    shutil.rmtree(source)
    (library / "index.safetensors").unlink()
    add_source(write_box(tmp_path / "new/box.glb", WARDROBE), library, tools)
    assert authors(library) == {"download/scene.glb": "Maker", "new/box.glb": ""}


def test_a_library_names_no_folder_outside_its_source(tmp_path, tools, monkeypatch, capsys):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    source, library = tmp_path / "home/username/pack", tmp_path / "shared/library"
    write_picture(texture := source.parent / "wood.png", "red")
    write_textured_obj(source / "lost.obj", "stool-45", source.parent / "lost.png")
    model = write_textured_obj(source.parent / "stool.obj", "stool-45", texture.name)
    new_file()
    bpy.ops.wm.obj_import(filepath=str(model))
    export(source / "stool.blend", relative_remap=False)
    (source / "noise.fbx").write_text("noise")
    assert add_source(source, library, tools).scanned == 3 and not assets_of(library)["stool.blend"].notes
    assert files_that_name("username", library) == files_that_name(tmp_path.name, library) == []

    def listed_source():
        capsys.readouterr()
        assert run("list", library, "--json") == 0
        return json.loads(capsys.readouterr().out)[-1]["source"]

    library = library.rename(tmp_path / "moved")
    assert listed_source() == str(source / "stool.blend")
    (source / "noise.fbx").unlink()
    write_picture(texture, "blue")
    with editing(library, tools) as editor:
        assert [report.scanned for report in editor.update()] == [1]

    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "another user"))
    assert listed_source() == str(Path("pack/stool.blend"))
    with pytest.raises(ClipLayoutError, match="another computer"), editing(library, tools) as editor:
        editor.update()
    report = add_source(source, library, tools)
    assert (report.name, report.scanned) == ("pack", 0)


def test_a_released_library_loses_its_paths_at_the_next_write(tmp_path, tools, capsys):
    library = restore(tmp_path / "username") / "library"
    copy = library / assets_of(library)["nightstand.obj"].model
    bpy.ops.wm.open_mainfile(filepath=str(copy))
    bpy.data.images[0].packed_files[0].filepath = "/home/username/red.png"
    bpy.data.libraries.write(str(tmp_path / "copy.blend"), set(bpy.data.objects), compress=True)
    shutil.copy(tmp_path / "copy.blend", copy)
    assert len(files_that_name("username", library)) == 3

    with editing(library, replace(tools, blender=["no such program"])) as editor:
        editor.correct(["bed.glb"], {"tags": "mine"})
    assert files_that_name("username", library) == [copy.relative_to(library)]
    assert "library rebuild" in capsys.readouterr().err
    assert run("rebuild", library) == 0 and files_that_name("username", library) == []
    bpy.ops.wm.open_mainfile(filepath=str(copy))
    assert bpy.data.images[0].pixels[:3] == (1, 0, 0) and len(bpy.data.objects[0].data.polygons) > 6


@pytest.mark.parametrize(
    "path", ["/home/a user/O'Hara/x.fbx", r"C:\Users\a user\x.fbx", "../../home/user/x.fbx", r"\\host\user\x.fbx"]
)
def test_an_error_keeps_only_the_name_of_a_file(path):
    assert without_folders(f"Cannot import '{path}': not an FBX file") == "Cannot import 'x.fbx': not an FBX file"


def test_an_index_of_version_1_is_refused(tmp_path):
    replace(INDEX, version=1).write(tmp_path / "index.safetensors", {"embeddings": torch.zeros(0, 512)}, {})
    with pytest.raises(ClipLayoutError, match=r"of version 1;.*Index its source again"):
        load_library([str(tmp_path)])


@pytest.mark.parametrize("name", ["index.safetensors", "corrections.json"])
@pytest.mark.parametrize("text", [None, "{}", "notes"])
def test_a_folder_with_a_file_of_another_kind_is_refused(stool, tmp_path, name, text, capsys):
    (mine := tmp_path / "mine").mkdir()
    (mine / name).write_text(text) if text else save_file({"weights": torch.ones(1)}, mine / name)
    before = contents(mine)
    assert run("add", stool[0], "--out", mine) == 1 and name in capsys.readouterr().err
    assert contents(mine) == before


def test_the_users_files_in_a_library_stay(stool):
    source, library = stool
    write_picture(library / "contact-sheet-001.png", "red")
    (library / "clip-layout-store/sources/download/mine.blend").write_text("mine")
    mine = {path: data for path, data in contents(library).items() if path.stem in ("contact-sheet-001", "mine")}
    assert run("add", source, "--out", library) == 0 and (library / "contact-sheet-001b.png").exists()
    assert run("remove", library, "download") == 0 and mine.items() <= contents(library).items()
    save_file({"weights": torch.ones(1)}, library / "index.safetensors")
    before = contents(library)
    assert run("rebuild", library) == 1 and contents(library) == before
