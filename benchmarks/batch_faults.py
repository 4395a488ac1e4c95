"""Kill a batch at random moments, split it into shards, and project its depth back into its masks' boxes.

python benchmarks/batch_faults.py [--rooms N] [--kills N] [--shards N]
"""

import argparse
import json
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image

SCRIPT = Path(__file__).resolve().parent.parent / "scripts/batch_synth.py"
TOLERANCE = 0.005  # metres


def start(options: Sequence[object], out: Path) -> subprocess.Popen[bytes]:
    command = [sys.executable, SCRIPT, *options, "--out", out]
    return subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)


def differences(a: Path, b: Path) -> list[str]:
    """Names that only one folder has, and files that differ. Scenes hold random ids, so only their names count."""
    first, second = ({path.name for path in folder.iterdir()} for folder in (a, b))
    compared = (name for name in first & second if name.endswith((".json", ".jsonl", ".png", ".npy")))
    return sorted((first ^ second) | {name for name in compared if (a / name).read_bytes() != (b / name).read_bytes()})


def points_in_room(folder: Path, view: dict[str, str]) -> np.ndarray:
    """Of each pixel, by the camera file's convention."""
    camera, depth = json.loads((folder / view["camera"]).read_text()), np.load(folder / view["depth"])
    v, u = np.indices(depth.shape) + 0.5
    seen = np.dstack([u, v, np.ones_like(u)]) @ np.linalg.inv(camera["intrinsics"]).T * depth[..., None]
    pose = np.array(camera["camera_to_room"])
    return seen @ pose[:3, :3].T + pose[:3, 3]


def overshoots(folder: Path) -> np.ndarray:
    """For each pixel that has a depth or an id, how far it lies outside the box of that id."""
    found = []
    for entry in json.loads((folder / "manifest.json").read_text())["layouts"]:
        if entry["status"] != "done":
            continue
        boxes = {row["id"]: row for row in json.loads((folder / entry["files"]["ids"]).read_text())["ids"]}
        for view in entry["files"]["views"].values():
            points, mask = points_in_room(folder, view), np.array(Image.open(folder / view["mask"]))
            found.append(np.full(np.count_nonzero(np.load(folder / view["depth"])[mask == 0]), np.inf))
            for number in np.unique(mask[mask > 0]):
                box = boxes[number]
                cos, sin = np.cos(box["yaw"]), np.sin(box["yaw"])
                local = (points[mask == number] - box["center"]) @ np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])
                found.append((np.abs(local) - np.array(box["size"]) / 2).max(axis=1).clip(min=0))
    return np.concatenate(found)


def normal_errors(folder: Path) -> np.ndarray:
    """The degrees between each normal and the slope of the depth, where a pixel's neighbours lie in one plane."""
    found = []
    for entry in json.loads((folder / "manifest.json").read_text())["layouts"]:
        for view in entry["files"]["views"].values():
            points, depth = points_in_room(folder, view), np.load(folder / view["depth"])[1:-1, 1:-1]
            here, sides = points[1:-1, 1:-1], (points[1:-1, :-2], points[1:-1, 2:], points[:-2, 1:-1], points[2:, 1:-1])
            slopes = np.cross(sides[3] - sides[2], sides[1] - sides[0])
            slopes /= np.linalg.norm(slopes, axis=2, keepdims=True).clip(1e-20)
            steps = np.array(sides) - here
            is_even = (np.abs((steps * slopes).sum(axis=3)) < 0.05 * np.linalg.norm(steps, axis=3)).all(axis=0)
            cosines = (slopes * np.load(folder / view["normal"])[1:-1, 1:-1]).sum(axis=2)
            found.append(np.degrees(np.arccos(cosines[is_even & (depth > 0)].clip(-1, 1))))
    return np.concatenate(found)


def run_with_kills(
    options: Sequence[object], out: Path, kills: int, records: int, rng: Random, longest: float = 2
) -> list[int]:
    """Kills are spread over the job's progress, each up to `longest` seconds after a record was stored.

    Returns the number of records at each kill.
    """
    reached = []
    for goal in sorted(rng.randrange(records - 1) for _ in range(kills)):
        left_over, job = set(out.glob(".partial-*")), start(options, out)
        while job.poll() is None and not (_records(out) >= goal and set(out.glob(".partial-*")) - left_over):
            time.sleep(0.02)
        with suppress(subprocess.TimeoutExpired):
            job.wait(rng.uniform(0, longest))
        job.kill()
        if job.wait() < 0:
            reached.append(_records(out))
    start(options, out).wait()
    return reached


def _records(out: Path) -> int:
    return sum(path.name.startswith(("layouts", "files")) for path in out.glob("job-state/*"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in (("rooms", 24), ("kills", 10), ("shards", 3), ("seed", 0)):
        parser.add_argument(f"--{name}", type=int, default=default)
    args = parser.parse_args()
    options = ["--generate", args.rooms, "--seed", args.seed, "--format", "blend", "--views", "eye", "--width", 96]
    options += ["--coco", "--passes", "depth,normal", "--light", "random", "--lens", "random", "--pitch", "random"]
    with TemporaryDirectory(prefix="clip-layout-") as name:
        alone, killed, sharded = (Path(name, part) for part in ("alone", "killed", "sharded"))
        start(options, alone).wait()
        print("Left alone:", json.loads((alone / "manifest.json").read_text())["counts"], flush=True)
        outside = overshoots(alone)
        print(
            f"Depth: {np.count_nonzero(outside > TOLERANCE)} of {len(outside)} pixels are over 5 mm outside their box"
        )
        print(f"The furthest is {1000 * outside.max():.1f} mm outside", flush=True)
        angles = normal_errors(alone)
        print(f"Normals: {np.median(angles):.2f}° off the slope (median), {np.mean(angles < 10):.1%} within 10°")
        reached = run_with_kills(options, killed, args.kills, _records(alone), Random(args.seed))
        print(f"Killed {len(reached)} times, with {reached} of {_records(alone)} records stored")
        print("Files that differ, are missing or are left over:", differences(alone, killed), flush=True)
        for shard in [start([*options, "--shard", f"{n}/{args.shards}"], sharded) for n in range(args.shards)]:
            shard.wait()
        print(f"The same in {args.shards} shards at once:", differences(alone, sharded))


if __name__ == "__main__":
    main()
