import json
from pathlib import Path

import pytest

from clip_layout_addon.app.cli import main
from clip_layout_addon.domain.brief import Brief
from clip_layout_addon.domain.errors import ClipLayoutError


def test_a_brief_comes_through_json_unchanged():
    brief = Brief("dark wood", "a bed", Path("loft.png"), 0.2, 7, 8, ["a", "b"], raw=True, most=2)
    assert {Brief.from_json(json.loads(json.dumps(brief.to_json())))} == {brief}
    assert Brief.from_json({}) == Brief()


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"candidates": 0}, "1 to 64"),
        ({"candidates": 65}, "1 to 64"),
        ({"fullness": float("nan")}, "fullness"),
        ({"seed": "7"}, "seed"),
        ({"description": "x" * 4001}, "the limit is 4000"),
        ({"describe": "a bed"}, "no field 'describe'"),
    ],
)
def test_a_bad_brief_names_its_fault(fields, cause):
    with pytest.raises(ClipLayoutError, match=cause):
        Brief.from_json(fields)


def test_too_many_candidates_are_refused_with_the_options(capsys):
    with pytest.raises(SystemExit):
        main(["furnish", "rooms.jsonl", "--out", "out.jsonl", "--candidates", "65"])
    assert "the limit is 64" in capsys.readouterr().err
