import atexit
import os
import shutil
import sys
import tempfile

import pytest
from hypothesis import settings

# Before bpy is imported, so that no test sees or changes a real Blender profile.
PROFILE = os.environ["BLENDER_USER_RESOURCES"] = tempfile.mkdtemp(prefix="clip-layout-profile-")
os.environ["XDG_STATE_HOME"] = f"{PROFILE}/state"
os.environ.pop("CLIP_LAYOUT_PYTHON", None)

settings.register_profile("seeded", derandomize=True, max_examples=20, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_sessionfinish(session):
    shutil.rmtree(PROFILE, ignore_errors=True)

    # bpy 4.5 hangs in its destructors once torch and the glTF exporter have shared its process.
    @atexit.register
    def exit_before_the_destructors():
        sys.stdout.flush()
        os._exit(session.exitstatus)


@pytest.fixture(scope="session")
def engine():
    from clip_layout_addon.sampling.engine import Engine

    return Engine(device="cpu")


@pytest.fixture(scope="session")
def clip_weights():
    from clip_layout_addon.networks.clip_weights import find_clip_weights

    return find_clip_weights()


@pytest.fixture(scope="session")
def addon():
    import clip_layout_addon

    clip_layout_addon.register()
    yield
    clip_layout_addon.unregister()


@pytest.fixture
def empty_file(addon):
    import bpy

    bpy.ops.wm.read_homefile(use_empty=True)


@pytest.fixture(scope="session")
def tools():
    from clip_layout_addon.library.scanning import Tools

    return Tools(device="cpu")


@pytest.fixture(scope="session")
def pack(tmp_path_factory, addon):
    """A folder of furniture in every format. No test changes it."""
    from furniture import write_pack

    return write_pack(tmp_path_factory.mktemp("assets") / "pack")


@pytest.fixture(scope="session")
def pack_library(pack, tools):
    from clip_layout_addon.library.indexing import add_source

    add_source(pack, pack.with_name("library"), tools)
    return pack.with_name("library")
