import csv
import itertools
import re
from dataclasses import replace

import pytest
from helpers import rectangle, room, starter
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image
from pypdf import PdfReader

from clip_layout_addon import ClipLayoutError, Piece, write_plan, write_rooms, write_schedule
from clip_layout_addon.app.cli import main
from clip_layout_addon.domain.finish import Finish
from clip_layout_addon.domain.kinds import kinds_with, mounted
from clip_layout_addon.handover import plan
from clip_layout_addon.handover.measures import METRIC
from clip_layout_addon.handover.pen import house_style
from clip_layout_addon.handover.sheets import sheets_of
from clip_layout_addon.handover.symbols import SYMBOLS, symbol_of

POINT = 0.0254 / 72  # metres


def bedroom(**changes):
    return replace(
        room(), objects=[starter("bed-160", 2.2, 2.7), starter("chair-45", 1, 1), starter("chair-45", 2, 1)], **changes
    )


def shifted(name, x, y, width, depth):
    return room(id=name, floor=[[a + x, b + y] for a, b in rectangle(width, depth)], openings=[])


def wall_rings(page):
    """The outlines that are filled with the walls' ink, in points."""
    fill, rings, path = None, [], []
    for operands, operator in page.get_contents().operations:
        if operator == b"rg":
            fill = [round(float(value) * 255) for value in operands]
        elif operator in (b"m", b"l"):
            path += [[]] if operator == b"m" else []
            path[-1].append([float(value) for value in operands])
        elif operator in (b"f", b"B", b"S", b"n"):
            rings, path = rings + path if fill == [0x23, 0x27, 0x2B] and operator == b"f" else rings, []
    return rings


@pytest.mark.parametrize(
    ("feet", "paper", "size"), [(False, "A4", "7.30 × 4.10 m"), (True, "Letter", "23'11\" × 13'5\"")]
)
def test_a_wall_in_the_pdf_is_to_its_scale(tmp_path, feet, paper, size):
    write_plan(path := tmp_path / "plan.pdf", [shifted("Study", 100, 50, 7.3, 4.1)], feet=feet)
    (page,) = PdfReader(path).pages
    scale = int(re.search(rf"Scale 1:(\d+) on {paper}", text := page.extract_text())[1])
    inner = sorted(wall_rings(page), key=lambda ring: -max(x for x, _ in ring) + min(x for x, _ in ring))[1]
    width, depth = (max(values) - min(values) for values in zip(*inner, strict=True))
    assert (width * POINT * scale, depth * POINT * scale) == pytest.approx((7.3, 4.1), abs=0.002)
    assert size in text and float(page.mediabox.width) * POINT == pytest.approx(0.2794 if feet else 0.297)


def test_no_labels_overlap_even_in_tiny_rooms():
    sides = (0.7, 1.1, 2.0, 5.0, 30.0)
    starts = [0, *itertools.accumulate(side + 0.1 for side in sides)]
    cells = itertools.product(zip(starts, sides, strict=False), list(zip(starts, sides, strict=False))[:4])
    rooms = [shifted(f"Hauswirtschaftsraum und Lager {n}", x, y, w, d) for n, ((x, w), (y, d)) in enumerate(cells)]
    (sheet,) = sheets_of(rooms)
    with house_style():
        figure = plan._draw(sheet, METRIC, "A very long address " * 9, storeys=True)
        figure.set_dpi(200)
        renderer = FigureCanvasAgg(figure).get_renderer()
        boxes = [text.get_window_extent(renderer) for text in figure.axes[0].texts]
    assert len(boxes) > 30 and not any(a.overlaps(b) for a, b in itertools.combinations(boxes, 2))
    assert all(figure.bbox.contains(box.x1, box.y1) and box.x0 > 0 for box in boxes)


def test_a_storey_is_one_sheet_and_each_layout_another(tmp_path):
    storey = [shifted("a", 0, 0, 4, 3), shifted("b", 4.1, 0, 3, 3)]
    upstairs = replace(storey[0], to_world=[[100, 0, 0, 0], [0, 100, 0, 0], [0, 0, 100, 280], [0, 0, 0, 1]])
    rooms = [upstairs, *storey, *storey, shifted("far", 30, 0, 3, 3)]
    assert [[r.id for r in sheet.rooms] for sheet in sheets_of(rooms)] == [["a", "b"], ["far"], ["a", "b"], ["a"]]
    assert [path.name for path in write_plan(tmp_path / "p.svg", rooms[:3])] == ["p.svg", "p-2.svg"]
    assert "Level +2.80 m" in (tmp_path / "p-2.svg").read_text()


def test_furniture_has_symbols_and_small_things_have_none():
    assert not set(mounted("floor")) - {*SYMBOLS, *kinds_with("run", "catch_all")}
    assert symbol_of(Piece("decor", (1, 1, 0.8), (0.1, 0.1, 0.1))) is None
    assert symbol_of(Piece("piano", (1, 1, 0.6), (1.5, 0.6, 1.2))).boxed


def test_the_command_keeps_text_and_other_files(tmp_path, capsys):
    write_rooms(layouts := tmp_path / "rooms.jsonl", [bedroom(id=r"<b>Küche & $\x$")])
    command = ["plan", str(layouts), "--out"]
    for name in ("plan.svg", "plan.svg", "plan.PNG", "plan.PNG", "plan.pdf", "plan.pdf"):
        assert main([*command, str(tmp_path / name)]) == 0
    assert r"&lt;b&gt;Küche &amp; $\x$" in (tmp_path / "plan.svg").read_text(encoding="utf-8")
    with Image.open(tmp_path / "plan.PNG") as picture:
        assert round(picture.info["dpi"][0]) == 200 and sorted(picture.size) == [1653, 2338]
    (contract := tmp_path / "contract.pdf").write_bytes(b"%PDF mine")
    assert main([*command, str(contract)]) == 1 and contract.read_bytes() == b"%PDF mine"
    assert main([*command, str(tmp_path / "plan.jpg")]) == 1 and ".pdf, .svg or .png" in capsys.readouterr().err
    assert main([*command, str(tmp_path / "p.pdf"), "--room", "x"]) == 1 and "no room 'x'" in capsys.readouterr().err


def test_the_schedule(tmp_path):
    furnished = bedroom(id="1.02")
    furnished.objects[0] = replace(furnished.objects[0], finishes={"frame": Finish("velvet", "#9caf88")})
    furnished.objects.append(Piece("other", (1, 2, 0.5), (1, 1, 1), asset="007", extra={"label": '=SUM(A1);@x, "ü"\n'}))
    path = tmp_path / "list.csv"
    assert write_schedule(path, [furnished]) == 4
    assert path.read_bytes().startswith(b"\xef\xbb\xbfRoom,Item,Count,")
    with path.open(encoding="utf-8-sig", newline="") as file:
        _, bed, chairs, own = csv.reader(file)
    assert bed[:8] == ["Bedroom 1.02", "double bed", "1", "1680", "2100", "1050", "mm", "Frame: sage velvet"]
    assert chairs[2] == "2" and chairs[8:] == ["starter/nordic/oak/chair-45", "CLIP-Layout for Blender", "CC0"]
    assert (own[1], *own[8:]) == ("'=SUM(A1);'@x, \"ü\"", "'007", "unknown", "unknown")
    path.write_text(path.read_text(encoding="utf-8").replace("Licence", "Licence,Price"), encoding="utf-8")
    with pytest.raises(ClipLayoutError, match="exists already"):
        write_schedule(path, [furnished])


def test_a_long_key_is_whole(tmp_path):
    cupboards = [shifted(f"Store {n}", 20 + 0.9 * n, 20.1, 0.8, 0.8) for n in range(1, 21)]
    write_plan(tmp_path / "plan.pdf", [shifted("Hall", 0, 0, 40, 20), *cupboards])
    text = PdfReader(tmp_path / "plan.pdf").pages[0].extract_text()
    assert all(f"{n} Store {n}, 0.6 m²" in text for n in range(1, 21))


def test_one_room_needs_no_list_and_a_bad_name_is_explained(tmp_path):
    assert write_schedule(tmp_path / "list.csv", bedroom()) == 3
    with pytest.raises(ClipLayoutError, match=r"ends in \.csv"):
        write_schedule(tmp_path / "list.xlsx", bedroom())
    with pytest.raises(ClipLayoutError, match="Cannot write"):
        write_rooms(tmp_path / "list.csv" / "rooms.jsonl", bedroom())
