"""A name does not overrule the measurements."""

from dataclasses import replace

import numpy as np
import pytest
from furniture import size_of

from clip_layout_addon.library.catalogue import Catalogue
from clip_layout_addon.library.corrections import Corrections
from clip_layout_addon.library.interpret import interpret
from clip_layout_addon.library.publishing import _read_scans
from clip_layout_addon.library.recognition.scale import PackScale, Sighting, settle
from clip_layout_addon.library.recognition.things import THINGS

SOFA, TABLE = "seats/0231.fbx", "round table.usdz"


@pytest.fixture
def stretched(pack_library):
    """One model of a pack in metres, stretched and named anew."""
    candidates, _ = _read_scans(Catalogue(pack_library), Corrections(pack_library), "pack")

    def asset(key, name, factors, **corrected):
        model = next(each for each in candidates if each.record.key == key)
        box = {end: np.multiply(model.member[end], factors).tolist() for end in ("low", "high")}
        member = model.member | box | {"missing_textures": []}
        model = replace(model, record=replace(model.record, name=name), member=member, corrected=corrected)
        return next(interpret([replace(each, pack="pack") for each in (model, *candidates)]))

    return asset


@pytest.mark.parametrize("factor", [2.4, 1.8, 0.45])
def test_a_sofa_out_of_scale_with_its_pack_gets_a_scale_of_its_own(stretched, factor):
    sofa = stretched(SOFA, "couch", factor)
    assert (sofa.kind, sofa.on_request) == ("sofa", False) and sofa.notes[0].startswith("scaled by")
    assert sofa.size == pytest.approx(size_of("sofa-190"), rel=0.15)


def test_a_knee_high_dining_table_is_a_coffee_table(stretched):
    table = stretched(TABLE, "dining table", (0.8, 0.8, 0.6))
    assert (table.kind, table.notes) == ("coffee_table", ["named as a dining table, but not of that size"])
    assert table.size[2] == pytest.approx(0.45, abs=0.01)


@pytest.mark.parametrize(("key", "name", "factors"), [(SOFA, "sofa", 2.4), (TABLE, "dining table", (1.2, 1.1, 1.28))])
def test_what_is_certainly_of_an_odd_size_is_not_placed_unasked(stretched, key, name, factors):
    asset = stretched(key, name, factors, scale=1.0)
    assert asset.on_request and asset.notes == [f"an odd size for a {name}"]


def test_the_users_word_holds_whatever_the_size(stretched):
    sofa = stretched(SOFA, "couch", 2.4, kind="sofa", scale=1.0)
    assert (sofa.on_request, sofa.notes, sofa.scale) == (False, [], 1)


def test_doubt_between_kinds_of_furniture_does_not_leave_it_out():
    chances = {"office desk": 0.32, "dining table": 0.28, "workbench": 0.4}
    belief, size = np.array([chances.get(thing.captions[0], 0) for thing in THINGS]), np.array([1.4, 0.8, 0.76])
    fits = Sighting(size, np.ones(len(THINGS))).joint(np.zeros(1))[0]
    row, _ = settle(Sighting(size, belief / fits), PackScale(1.0, 0), np.ones(len(THINGS)))
    assert THINGS[row].kind == "desk"
