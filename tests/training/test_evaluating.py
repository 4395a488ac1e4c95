"""A stopped evaluation goes on and ends as one that was never stopped; and the rooms that it generates."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from clip_layout_addon.app.cli import main
from clip_layout_addon.evaluation import held_out
from clip_layout_addon.evaluation.study import Study
from clip_layout_addon.training.designer import recipes

COMMAND = ["evaluate", "room.json", "--seeds", "2", "--pictured", "0", "--described", "0"]
BED = {"kind": "bed", "center": [1.5, 2, 0.5], "size": [1.6, 2, 1], "yaw": 0}
ROOM = {"floor": [[0, 0], [3, 0], [3, 3], [0, 3]], "room_type": "bedroom", "objects": [BED]}


def files_of(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def test_only_the_seeds_that_are_left_are_run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("room.json").write_text(json.dumps(ROOM))
    monkeypatch.setattr(Study, "_plot", lambda *_: None)
    assert main([*COMMAND, "--out", "whole"]) == 0
    measure, run = Study._seed, []

    def stopping_once(study, engine, seed):
        run.append(seed)
        if run == [0, 1]:
            raise SystemExit
        return measure(study, engine, seed)

    monkeypatch.setattr(Study, "_seed", stopping_once)
    with pytest.raises(SystemExit):
        main(COMMAND)
    assert main([*COMMAND, "--seeds", "3", "--out", "clip_layout_evaluation"]) == 1
    assert "an unfinished evaluation with other" in capsys.readouterr().err
    assert main(COMMAND) == 0
    assert run == [0, 1, 1] and files_of("clip_layout_evaluation") == files_of("whole")


def test_a_held_out_room_may_hold_a_piece_from_a_spare_slot(engine, monkeypatch):
    monkeypatch.setattr(recipes, "BULKY_SHARE", 1.0)
    designed = recipes.generated_room(1)
    bulky = designed.collection.usable["other"][-1].at(1, 1, 0, 2.6)
    with_bulky = replace(designed, room=replace(designed.room, objects=[bulky]))
    monkeypatch.setattr(held_out, "generated_room", lambda _: with_bulky)
    (piece,) = held_out.held_out_rooms(1, engine.library)[0].objects
    assert engine.library.by_id[piece.asset].kind == "other"
