# PyPI has bpy for these two Python versions only.
PYTHON ?= $(shell for p in python3.11 python3.13 python3 python; do \
	$$p -c 'import sys; sys.exit(sys.version_info[:2] not in ((3, 11), (3, 13)))' 2>/dev/null && echo $$p && break; done)
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: setup demo test lint extension

setup: .venv/installed

.venv/installed: pyproject.toml
	@test -n "$(PYTHON)" || { echo "Python 3.11 or 3.13 is needed. Name one: make PYTHON=/path/to/python"; exit 1; }
	test -d .venv || "$(PYTHON)" -m venv .venv
	$(BIN)/python -m pip install --editable ".[dev,papers,ray]"
	@$(BIN)/python -c 'import bpy' || { echo "bpy does not load. On Debian or Ubuntu:" \
		"apt install libx11-6 libxrender1 libxfixes3 libxi6 libxkbcommon0 libsm6 libgl1"; exit 1; }
	touch $@

demo: setup
	$(BIN)/python scripts/batch_synth.py

# In the order of the folders, or the few long tests with a window would start last.
test: setup
	$(BIN)/python -m pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy

extension: setup
	$(BIN)/python scripts/build_extension.py $(OPTIONS)
