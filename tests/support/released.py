"""The files that release 0.6.0 wrote."""

import json
import os
import shutil

from helpers import ROOT
from safetensors import safe_open
from safetensors.numpy import load_file, save_file

RELEASED = ROOT / "tests/data/released"


def restore(folder):
    """A copy in `folder`, with absolute paths where that release wrote them."""
    shutil.copytree(RELEASED, folder)

    def with_paths(text):
        for mark, path in (("RELEASED", str(folder)), ("PROFILE", os.environ["BLENDER_USER_RESOURCES"])):
            text = text.replace(f'"{mark}/', json.dumps(path)[:-1] + "/")
        return text

    for path in folder.rglob("*.json"):
        path.write_text(with_paths(path.read_text()))
    index = "library/index.safetensors"
    with safe_open(RELEASED / index, "np") as file:
        header = with_paths(file.metadata()["clip_layout"])
    save_file(load_file(RELEASED / index), folder / index, {"clip_layout": header})
    return folder
