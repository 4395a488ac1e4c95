"""Moving a library so that a kill or a full disk leaves a whole one. Standard library only.

The target appears in one rename, so once it exists it is complete.
"""

import errno
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory


def move_folder(folder: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        folder.rename(target)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        copy_folder(folder, target)
        shutil.rmtree(folder, ignore_errors=True)


def copy_folder(folder: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".partial-", dir=target.parent, ignore_cleanup_errors=True) as partial:
        shutil.copytree(folder, Path(partial, target.name), symlinks=True).rename(target)
