PYTHON ?= python3

.PHONY: demo test lint

demo: .venv/installed
	.venv/bin/rerack run --video demo.mp4

test: lint
	scripts/loopback-only scripts/dev pytest

lint:
	scripts/dev ruff check
	scripts/dev ruff format --check
	scripts/dev mypy
	scripts/dev lint-imports --no-cache

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	.venv/bin/python -m pip install --quiet --editable .
	touch $@
