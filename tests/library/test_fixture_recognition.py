"""Kitchen and bathroom fixtures in users' libraries."""

import numpy as np
import pytest
from released import restore

from clip_layout_addon.domain.kinds import SHOWN_KINDS
from clip_layout_addon.library.index import read_index
from clip_layout_addon.library.indexing import editing
from clip_layout_addon.library.recognition.names import kinds_named, name_evidence
from clip_layout_addon.library.recognition.things import KIND_OF, size_likelihood


def test_the_recogniser_knows_every_kind_but_the_catch_all():
    assert set(SHOWN_KINDS) - set(KIND_OF) == {"other"} and set(KIND_OF) - set(SHOWN_KINDS) == {""}


@pytest.mark.parametrize(
    ("name", "folder", "size", "kind"),
    [
        ("SM_Fridge_01", "", (0.6, 0.65, 1.8), "fridge"),
        ("kitchenCabinetUpper", "", (0.6, 0.35, 0.7), "wall_cabinet"),
        ("Lower cabinet", "Kitchen", (0.6, 0.6, 0.88), "counter"),
        ("Sink", "Kitchen", (0.7, 0.58, 0.95), "sink"),
        ("Sink", "Bathroom", (0.7, 0.58, 0.95), "basin"),
        ("washer", "", (0.6, 0.6, 0.85), "washing_machine"),
        ("Dishwasher", "", (0.6, 0.6, 0.85), "dishwasher"),
        ("Toilets unit", "Bathroom", (0.4, 0.7, 0.78), "toilet"),
        ("Toilet brush", "Bathroom", (0.1, 0.12, 0.4), ""),
        ("Bath mat", "Bathroom", (0.7, 0.45, 0.01), "rug"),
        ("Kitchen chair", "Kitchen", (0.45, 0.5, 0.9), "chair"),
        ("Wall light", "Lights", (0.2, 0.2, 0.3), "wall_lamp"),
    ],
)
def test_a_name_a_folder_and_a_size_tell_a_fixture(name, folder, size, kind):
    odds = name_evidence(name, [], [folder], False) + np.log(size_likelihood(np.array(size), np.zeros(1))[0])
    assert KIND_OF[odds.argmax()] == kind


def test_a_selection_by_kind_finds_fixtures():
    assert kinds_named("toilet_02", []) == {"toilet"} and kinds_named("Range hood", []) == {"hood"}


def test_a_released_library_gains_its_fridge_when_it_is_updated(tmp_path, tools):
    library = restore(tmp_path / "released") / "library"
    assert [asset.id for asset in read_index(library).left_out] == ["furniture/fridge.glb"]
    with editing(library, tools) as editor:
        (report,) = editor.update()
    assert sorted(asset.kind for asset in report.assets) == ["bed", "fridge", "nightstand", "wardrobe"]
    assert (report.scanned, report.left_out) == (4, [])
