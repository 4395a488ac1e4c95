import argparse
import json
import os
import re
import sys
from importlib import import_module
from pathlib import Path

import pytest
from helpers import BEDROOM, read_lines, rectangle, run, write_lines

from clip_layout_addon.app import cli
from clip_layout_addon.app.cli import main
from clip_layout_addon.domain.colours import colour_named
from clip_layout_addon.library.index import Index, write_index


def furnish(tmp_path, rooms, *options):
    source = write_lines(tmp_path / "in.jsonl", *rooms)
    return main(["furnish", str(source), "--out", str(tmp_path / "out.jsonl"), *map(str, options)])


def test_the_command_furnishes_with_no_download(tmp_path):
    source, out = write_lines(tmp_path / "in.jsonl", BEDROOM | {"client": "Åsa"}), tmp_path / "new folder/out.jsonl"
    offline = os.environ | {"HF_HOME": str(tmp_path / "hub"), "HF_HUB_OFFLINE": "1"}
    done = run(
        Path(sys.executable).with_name("clip-layout"), "furnish", source, "--out", out, "--count", 2, env=offline
    )
    assert done.returncode == 0, done.stderr
    first, second = read_lines(out)
    assert first["id"] == second["id"] == "guest" and first["client"] == "Åsa"
    assert first["objects"] != second["objects"] and first["made_with"]["seed"] == 0


def test_a_layout_does_not_depend_on_the_other_rooms(tmp_path):
    furnish(tmp_path, [BEDROOM])
    alone = read_lines(tmp_path / "out.jsonl")
    furnish(tmp_path, [BEDROOM | {"id": "other"}, BEDROOM])
    assert read_lines(tmp_path / "out.jsonl")[1:] == alone


def test_replace(tmp_path):
    furnish(tmp_path, [BEDROOM])
    before, after = tmp_path / "out.jsonl", tmp_path / "after.jsonl"
    assert main(["replace", str(before), "--object", "0", "--prompt", "a royal blue sofa", "--out", str(after)]) == 0
    (old, *old_rest), (new, *new_rest) = (read_lines(path)[0]["objects"] for path in (before, after))
    assert old["kind"] == "bed" and new["kind"] == "sofa"
    assert all(piece in new_rest for piece in old_rest if piece["kind"] != "decor")
    assert new["finishes"]["upholstery"]["colour"] == colour_named("royal blue")


@pytest.mark.parametrize(
    ("rooms", "options", "message"),
    [
        ([BEDROOM, {"id": "bow", "floor": [[0, 0], [4, 4], [4, 0], [0, 4]]}], [], "bow: .*crosses itself"),
        ([BEDROOM | {"floor": rectangle(1, 1), "openings": []}], ["--count", 2], "too small"),
        ([BEDROOM], ["--room-type", "attic"], "Valid types: bedroom"),
        ([BEDROOM], ["--model", "missing.safetensors"], "no checkpoint at missing"),
        ([BEDROOM], ["--library", "nowhere"], "no library index at .*nowhere"),
        ([BEDROOM], ["--device", "abacus"], "abacus"),
    ],
)
def test_bad_input_gets_one_message_and_changes_nothing(tmp_path, capsys, rooms, options, message):
    (tmp_path / "out.jsonl").write_text(earlier := json.dumps(BEDROOM))
    assert furnish(tmp_path, rooms, *options) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert re.match(f"error: .*{message}", line)
    assert (tmp_path / "out.jsonl").read_text() == earlier


def test_one_impossible_room_does_not_cost_the_others(tmp_path, capsys):
    assert furnish(tmp_path, [BEDROOM | {"id": "closet", "floor": rectangle(1, 1)}, BEDROOM]) == 1
    assert [bool(room["objects"]) for room in read_lines(tmp_path / "out.jsonl")] == [False, True]
    assert "closet: The room is too small" in capsys.readouterr().err


def test_a_library_replaces_the_starter_until_that_is_named(tmp_path, capsys, engine):
    rows = engine.library.of_kind["sofa"]
    sofas = Index([engine.library.assets[row] for row in rows], engine.library.embeddings[rows])
    write_index(tmp_path / "sofas", sofas)
    assert furnish(tmp_path, [BEDROOM], "--library", tmp_path / "sofas") == 1
    assert "library has no bed" in capsys.readouterr().err
    assert furnish(tmp_path, [BEDROOM], "--library", tmp_path / "sofas", "--library", "starter") == 0


def test_trained_weights_can_be_used_and_are_never_overwritten(tmp_path):
    command = ["train", "--out", str(tmp_path / "mine.safetensors"), "--rooms", "8", "--steps", "2"]
    command += ["--start", "default", "--varied"]
    assert main(command) == 0
    assert furnish(tmp_path, [BEDROOM], "--model", tmp_path / "mine.safetensors", "--raw") == 0
    assert main(command) == 1


@pytest.mark.parametrize(
    ("command", "unneeded"),
    [("--help", "numpy tqdm"), ("schedule", "numpy tqdm"), ("rooms", "torch matplotlib"), ("furnish", "torch")],
)
def test_a_command_imports_only_what_it_needs(command, unneeded):
    done = run(sys.executable, "-X", "importtime", Path(sys.executable).with_name("clip-layout"), command, "--help")
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0 and "argparse" in imported and imported.isdisjoint(unneeded.split())


def test_every_command_is_listed():
    commands = argparse.ArgumentParser().add_subparsers()
    for path in Path(cli.__file__).with_name("commands").glob("[!_]*.py"):
        import_module(f"clip_layout_addon.app.commands.{path.stem}").add_commands(commands)
    assert commands.choices.keys() == cli.COMMANDS.keys()
