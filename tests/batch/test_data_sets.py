"""The labels of a batch's pictures, and whole flats."""

import shutil
from itertools import product

import bpy
import numpy as np
import pytest
from batches import batch, names_in, normal_errors, overshoots, read_json
from checkers import checked, needs_checkers
from helpers import BEDROOM, read_lines, rectangle, write_lines
from mathutils.bvhtree import BVHTree
from PIL import Image

from clip_layout_addon.batch.coco import segments
from clip_layout_addon.batch.flats import lay_out_flat
from clip_layout_addon.blender.build.shell import Shell
from clip_layout_addon.blender.export.options import parse
from clip_layout_addon.blender.meshes import triangles
from clip_layout_addon.domain.schema import room_from_json

pytestmark = pytest.mark.usefixtures("empty_file")
# Next to the bedroom, in a frame of its own.
STUDY = {"id": "study", "room_type": "library", "floor": rectangle(3, 2.8)}
STUDY["to_world"] = [[0, -1, 0, -0.25], [1, 0, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]]
OPTIONS = ["--whole-flat", "--coco", "--passes", "depth,normal", "--views", "eye,top", "--width", 128]
OPTIONS += ["--lens", "random", "--camera-height", "Random", "--pitch", "random", "--light", "random"]
OPTIONS += ["--quality", "draft", "--format", "mjcf", "--fullness", 0.4]


@pytest.fixture(scope="module")
def flat(tmp_path_factory, addon):
    bpy.ops.wm.read_homefile(use_empty=True)
    folder = tmp_path_factory.mktemp("flat")
    assert batch("--rooms", write_lines(folder / "in.jsonl", BEDROOM, STUDY), *OPTIONS, "--out", folder / "out") == 0
    return folder / "out"


def views_of(folder):
    return read_json(folder / "manifest.json")["layouts"][0]["files"]["views"]


def test_a_flat_is_one_scene_in_one_scheme_with_no_picture_twice(flat):
    bedroom, study = read_lines(flat / "rooms.jsonl")
    assert bedroom["scheme"]["finishes"] == study["scheme"]["finishes"]
    pieces = bedroom["objects"] + study["objects"]
    pictures = [p["finishes"]["picture"] for p in pieces if "variant" in p.get("finishes", {}).get("picture", {})]
    assert len({(each.get("pattern"), each["variant"]) for each in pictures}) == len(pictures)
    assert list(views_of(flat)) == ["room-1-eye", "room-2-eye", "top"]
    assert (flat / "0001-flat.xml").read_text().count("<body ") > len(pieces) > 20
    table = read_json(flat / "0001-flat-ids.json")["ids"]
    assert [row["id"] for row in table] == list(range(1, len(table) + 1))
    seen = [table[number - 1] for number in np.unique(Image.open(flat / "0001-flat-top-mask.png")) if number]
    walls = {(row["room"], row["object"]) for row in seen if row["kind"] == "wall"}
    assert walls >= set(product(("guest", "study"), (f"wall-{n}" for n in range(1, 5))))


def test_points_lie_in_their_boxes_and_normals_follow_the_depth(flat):
    assert overshoots(flat).max() < 0.005
    angles = normal_errors(flat)
    assert len(angles) > 10_000 and np.median(angles) < 0.5 and np.mean(angles < 10) > 0.95
    for view in views_of(flat).values():
        camera, depth = read_json(flat / view["camera"]), np.load(flat / view["depth"])
        mask, (v, u) = np.array(Image.open(flat / view["mask"])), np.indices(depth.shape) + 0.5
        points = np.dstack([u, v, np.ones_like(u)]) @ np.linalg.inv(camera["intrinsics"]).T * depth[..., None]
        boxes = read_json(flat / view["boxes"])["boxes"]
        assert [box["id"] for box in boxes] == np.unique(mask[mask > 0]).tolist()
        for box in boxes:
            own = mask == box["id"]
            assert (np.abs((points[own] - box["center"]) @ box["rotation"]) < np.divide(box["size"], 2) + 0.005).all()
            if None not in box["corners"]:
                (left, top), (right, bottom) = np.min(box["corners"], axis=0) - 1, np.max(box["corners"], axis=0) + 1
                assert ((left < u[own]) & (u[own] < right) & (top < v[own]) & (v[own] < bottom)).all()


def test_random_cameras_differ(flat):
    cameras = [read_json(flat / view["camera"]) for view in views_of(flat).values()][:2]
    lenses, poses = [camera["lens"] for camera in cameras], np.array([camera["camera_to_room"] for camera in cameras])
    heights, pitches = poses[:, 2, 3], np.degrees(np.arcsin(poses[:, 2, 2]))
    for values, least, most in ((lenses, 18, 35), (heights, 0.9, 1.7), (pitches, -22, 2)):
        assert least <= min(values) < max(values) <= most


def test_coco_covers_the_job_and_comes_back_when_it_is_lost(flat, tmp_path):
    coco = read_json(flat / "coco.json")
    assert [image["file_name"] for image in coco["images"]] == [view["rgb"] for view in views_of(flat).values()]
    names, table = {row["id"]: row["name"] for row in coco["categories"]}, read_json(flat / "0001-flat-ids.json")["ids"]
    assert all(names[row["category_id"]] == table[row["mask_id"] - 1]["label"] for row in coco["annotations"])
    assert {"double bed", "desk", "wall"} <= {names[row["category_id"]] for row in coco["annotations"]}
    again = shutil.copytree(flat, tmp_path / "again")
    (again / "coco.json").unlink()
    assert batch("--rooms", flat.with_name("in.jsonl"), *OPTIONS, "--out", again) == 0
    assert read_json(again / "coco.json") == coco and names_in(again) == names_in(flat)


@needs_checkers
def test_pycocotools_scores_the_annotations_as_perfect(flat):
    (report,) = checked(flat / "coco.json")
    assert report["annotations"] > 30 and not report["errors"]
    assert report["ap"] == pytest.approx({"bbox": 1, "segm": 1})


def test_runs_are_packed_as_coco_has_them():
    mask = np.zeros((40, 3), np.uint16)
    mask[35:, 0] = mask[:2, 1] = mask[39, 2] = 7
    segmentation = {"size": [40, 3], "counts": "S17]2J"}  # 35, 7, 77 and 1, which is 6 less than 7
    assert segments(mask) == {7: {"bbox": [0, 0, 3, 40], "area": 8, "segmentation": segmentation}}


def test_nothing_is_seen_through_the_gaps_of_doors_and_adjoining_windows():
    spans = {"window": [(0.3, 1.7), (1.7, 2.4), (2.43, 3.1)], "door": [(3.3, 4.9)]}
    openings = [{"kind": kind, "a": [a, 0], "b": [b, 0]} for kind, its in spans.items() for a, b in its]
    walls = Shell(room_from_json({"floor": rectangle(5, 3), "openings": openings})).add_walls(bpy.context.collection)
    corners = np.concatenate([triangles(obj.data, obj.matrix_world) for obj in walls]).reshape(-1, 3)
    tree = BVHTree.FromPolygons(corners.tolist(), np.arange(len(corners)).reshape(-1, 3).tolist())
    across, up = product(np.arange(0.1003, 4.95, 0.001), [1.3]), product([1, 2, 4], np.arange(0.0013, 2.5, 0.001))
    for (x, z), slant in product([*across, *up], (0, 0.05)):
        assert tree.ray_cast((x, 0.02, z), (slant, -1, 0))[0], (x, z)


def test_rooms_that_lie_on_each_other_are_no_flat():
    assert "lie on each other" in lay_out_flat({"rooms": [BEDROOM, STUDY | {"to_world": None}]}, None, None)["error"]


@pytest.mark.parametrize(
    "options", ["--coco", "--whole-flat --generate 2", "--render --pitch 0", "--colliders", "--triangles 5000"]
)
def test_options_that_would_do_nothing_are_refused(options):
    with pytest.raises(SystemExit, match="2"):
        parse(options.split())
