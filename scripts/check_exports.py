"""Check exports with the programs that they are for, and print a line of JSON for each.

$(.ci/checkers) scripts/check_exports.py FILE…    # .glb, .usd*, .xml and coco.json

It needs the environment that .ci/checkers makes: bpy brings its own USD, which clashes with usd-core.
"""

import contextlib
import io
import json
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np

SECONDS, FURTHEST, MOST_TURN = 5, 0.01, 0.1  # the usual test of a scene at rest, in metres and radians
VALIDATE = """require("gltf-validator").validateBytes(new Uint8Array(require("fs").readFileSync(process.argv[1])))
.then(report => console.log(JSON.stringify(report)))"""


def gltf(path: Path) -> dict[str, Any]:
    report = json.loads(subprocess.check_output(["node", "-e", VALIDATE, path.resolve()], cwd=sys.prefix))
    said = [sorted({m["code"] for m in report["issues"]["messages"] if m["severity"] == n}) for n in (0, 1)]
    return {"errors": said[0], "warnings": said[1], "triangles": report["info"]["totalTriangleCount"]}


def usd(path: Path) -> dict[str, Any]:
    """With every validator that USD has, as its usdchecker does."""
    from pxr import Usd, UsdGeom, UsdPhysics, UsdSemantics, UsdValidation

    stage = Usd.Stage.Open(str(path))
    found = UsdValidation.ValidationContext(UsdValidation.ValidationRegistry().GetOrLoadAllValidators()).Validate(stage)
    levels = UsdValidation.ValidationErrorType.Error, UsdValidation.ValidationErrorType.Warn
    errors, warnings = ([each.GetMessage() for each in found if each.GetType() == level] for level in levels)
    bodies = {
        prim.GetName(): {
            "label": UsdSemantics.LabelsAPI(prim, "class").GetLabelsAttr().Get()[0],
            "mass": UsdPhysics.MassAPI(prim).GetMassAttr().Get() if prim.HasAPI(UsdPhysics.RigidBodyAPI) else None,
            "colliders": sum(part.HasAPI(UsdPhysics.CollisionAPI) for part in Usd.PrimRange(prim)),
        }
        for prim in stage.Traverse()
        if prim.HasAPI(UsdSemantics.LabelsAPI, "class")
    }
    frame = UsdGeom.GetStageUpAxis(stage), UsdGeom.GetStageMetersPerUnit(stage), stage.GetDefaultPrim().GetName()
    return {"errors": errors, "warnings": warnings, "frame": frame, "bodies": bodies}


def mjcf(path: Path) -> dict[str, Any]:
    """As it is, and then with no body asleep: one that sleeps cannot start to topple."""
    import mujoco

    model, speeds, restless, errors = mujoco.MjModel.from_xml_path(str(path)), [], {}, []
    names, before = [model.joint(n).name for n in range(model.njnt)], model.qpos0.reshape(-1, 7)
    for flags in (model.opt.enableflags, 0):
        model.opt.enableflags = flags
        data, began = mujoco.MjData(model), time.process_time()
        mujoco.mj_step(model, data, round(SECONDS / model.opt.timestep))
        speeds.append(SECONDS / (time.process_time() - began))
        after = data.qpos.reshape(-1, 7)
        moved = np.linalg.norm(after[:, :3] - before[:, :3], axis=1)
        turned = 2 * np.arccos(np.abs((after[:, 3:] * before[:, 3:]).sum(axis=1)).clip(0, 1))
        for n in np.flatnonzero((moved >= FURTHEST) | (turned >= MOST_TURN)):
            restless[names[n]] = [round(moved[n], 4), round(turned[n], 3)]
        errors += [mujoco.mjtWarning(n).name for n, warning in enumerate(data.warning) if warning.number]
    masses = {name: float(model.body(name).mass[0]) for name in names}
    return {"errors": errors, "masses": masses, "restless": restless, "times_real_time": speeds}


def coco(path: Path) -> dict[str, Any]:
    """The annotations, scored against themselves."""
    from pycocotools import mask
    from pycocotools.coco import COCO
    from pycocotools.cocoeval import COCOeval

    scores = {}
    with contextlib.redirect_stdout(io.StringIO()):
        truth = COCO(str(path))
        rows = truth.dataset["annotations"]
        for kind, key in (("bbox", "bbox"), ("segm", "segmentation")):
            found = [{name: row[name] for name in ("image_id", "category_id", key)} | {"score": 1} for row in rows]
            scoring = COCOeval(truth, truth.loadRes(found), kind)
            scoring.params.catIds = sorted({row["category_id"] for row in rows})
            scoring.evaluate()
            scoring.accumulate()
            scoring.summarize()
            scores[kind] = scoring.stats[0]
    measured = ([mask.toBbox(row["segmentation"]).tolist(), mask.area(row["segmentation"])] for row in rows)
    wrong = [row["id"] for row, its in zip(rows, measured, strict=True) if its != [row["bbox"], row["area"]]]
    return {"errors": wrong, "annotations": len(rows), "ap": scores}


if __name__ == "__main__":
    for file in map(Path, sys.argv[1:]):
        check = {".glb": gltf, ".xml": mjcf, ".json": coco}.get(file.suffix, usd)
        print(json.dumps({"file": file.name} | check(file)), flush=True)
