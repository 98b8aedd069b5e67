PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: run play test lint check format openapi bench pins

run: $(VENV)/.installed
	$(BIN)/kermesse serve $(ARGS)

play: $(VENV)/.installed
	$(BIN)/kermesse play $(ARGS)

test: $(VENV)/.installed-dev
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 $(ARGS)

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

check: lint test

format: $(VENV)/.installed-dev
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

openapi: $(VENV)/.installed
	$(BIN)/python scripts/write_openapi.py

bench: $(VENV)/.installed-dev
	$(BIN)/python -m benchmarks $(ARGS)

# From a fresh environment, so that every dependency moves to its latest version.
pins:
	$(PYTHON) -m venv --clear $(VENV)
	$(INSTALL) --editable ".[postgres,dev]"
	sed -i.old '2,$$d' constraints.txt && rm constraints.txt.old
	$(BIN)/python -m pip freeze --exclude-editable >> constraints.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Kermesse needs Python 3.11 or later. Name one: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --constraint constraints.txt --editable .
	@touch $@

$(VENV)/.installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --constraint constraints.txt --editable ".[postgres,dev]"
	@touch $(VENV)/.installed $@
