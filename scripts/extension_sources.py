"""The files of the package that go into a zip: its data, and the modules that the add-on and its batch script reach."""

import re
from pathlib import Path

import grimp

from clip_layout_addon.domain.files import DATA, PACKAGE

NAME = PACKAGE.name
ENTRIES = (NAME, f"{NAME}.launch", f"{NAME}.blender.export")
DOTTED_NAME = re.compile(r'"\.*(\w+(?:\.\w+)+)"')  # as in launch_command(python, "app.worker.server")


def _file_of(module: str) -> Path:
    path = PACKAGE.joinpath(*module.split(".")[1:])
    return path / "__init__.py" if (path / "__init__.py").is_file() else path.with_suffix(".py")


def _reached_modules() -> set[str]:
    graph = grimp.build_graph(NAME, exclude_type_checking_imports=True, cache_dir=None)
    pending, reached = set(ENTRIES), set[str]()
    while pending:
        reached.add(module := pending.pop())
        source = _file_of(module).read_text(encoding="utf-8")
        needed = {module.rpartition(".")[0], *graph.find_modules_directly_imported_by(module)}
        needed |= {f"{NAME}.{name}" for name in DOTTED_NAME.findall(source)}
        if "import_module(" in source:  # a package may load its modules by their names
            needed |= graph.find_children(module)
        pending |= (needed & graph.modules) - reached
    return reached


def package_files() -> dict[str, Path]:
    """By their names in the zip. Blender wants the package itself at its top."""
    data = (path for path in DATA.rglob("*") if path.is_file() and not path.name.startswith("."))
    return {path.relative_to(PACKAGE).as_posix(): path for path in sorted([*map(_file_of, _reached_modules()), *data])}
