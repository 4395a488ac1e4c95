"""What sampling makes of a small library of the user's."""

from dataclasses import replace

import pytest
import torch
from helpers import rectangle

from clip_layout_addon.domain.asset import Asset
from clip_layout_addon.domain.brief import Brief
from clip_layout_addon.domain.errors import ClipLayoutError
from clip_layout_addon.domain.schema import room_from_json
from clip_layout_addon.library.index import Index, write_index
from clip_layout_addon.sampling.engine import Engine

ROOM = room_from_json({"room_type": "living_room", "floor": rectangle(5, 4), "height": 2.4})
TOP = {"height": 0.35, "box": [-0.9, -0.15, 0.9, 0.15], "headroom": None}
STAND = Asset("own/stand", "tv_stand", (1.84, 0.32, 0.35), surfaces=[TOP])
SOFA = Asset("own/sofa", "sofa", (2, 0.9, 0.8))


def engine_with(folder, *assets):
    write_index(folder, Index(list(assets), torch.eye(len(assets), 512)))
    return Engine(libraries=[str(folder)], device="cpu")


def test_a_tv_deeper_than_its_stand_stands_out_at_the_front(tmp_path):
    engine = engine_with(tmp_path, SOFA, STAND, Asset("own/tv", "tv", (1.6, 0.39, 1.07)))
    room = replace(ROOM, objects=[SOFA.at(2.5, 0.46, torch.pi, 2.4), replace(STAND.at(2.5, 3.84, 0, 2.4), id="stand")])
    tv = engine.add(room, "tv", None, Brief()).room.objects[-1]
    assert tv.bottom == pytest.approx(0.35, abs=0.002) and tv.center[1] + 0.39 / 2 == pytest.approx(3.99, abs=0.002)


@pytest.mark.parametrize(
    ("kind", "size", "reason"),
    [
        ("table_lamp", (0.3, 0.3, 0.5), "nothing in this room to put the table lamp on. Add a nightstand"),
        ("curtain", (1.6, 0.1, 2.3), "A curtain needs a window"),
        ("hood", (6, 0.5, 0.9), "A hood hangs over kitchen units"),
        ("chair", (6, 6, 0.9), "A chair goes facing a dining table or desk, and this room has none"),
        ("wardrobe", (1, 0.6, 2.6), "lowest wardrobe is 2.60 m high, and the room only 2.40 m"),
        ("dining_table", (6, 1.3, 0.75), "smallest dining table is 6.00 × 1.30 m"),
    ],
)
def test_a_refusal_gives_its_real_reason(tmp_path, kind, size, reason):
    with pytest.raises(ClipLayoutError, match=reason):
        engine_with(tmp_path, Asset("own/piece", kind, size)).add(ROOM, kind, None, Brief())
