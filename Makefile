PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
# The client generators and the JavaScript checkers. With no npm, the tests that need it are skipped.
TOOLS := $(VENV)/generators
NODE_TOOLS := $(TOOLS)/node_modules/.installed
GENERATORS := $(TOOLS)/.installed $(if $(shell command -v npm),$(NODE_TOOLS))

# Other Pythons, from conda-forge. Each has an environment and a test target of its name.
OTHERS := newest free-threaded
PACKAGE_OF_newest := python=3.15
PACKAGE_OF_free-threaded := python-freethreading=3.14
DRIVER_OF_newest := "psycopg[binary]"
# On the system's libpq: psycopg-binary has no free-threaded wheel.
DRIVER_OF_free-threaded := psycopg
PYTEST := -m pytest --numprocesses auto --maxprocesses 4 --dist worksteal
# Tests start hundreds of processes, which PYTHONDONTWRITEBYTECODE would have each compile it all.
COMPILE := -m compileall -q service

.PHONY: run play test test-quick $(OTHERS:%=test-%) lint lint-js check format format-js openapi bench pins

run: $(VENV)/.installed
	$(BIN)/kermesse serve $(ARGS)

play: $(VENV)/.installed
	$(BIN)/kermesse play $(ARGS)

test: $(VENV)/.installed-dev $(GENERATORS)
	@$(BIN)/python $(COMPILE)
	$(BIN)/python $(PYTEST) $(ARGS)

test-quick: $(VENV)/.installed-dev
	@$(BIN)/python $(COMPILE)
	$(BIN)/python $(PYTEST) --quick $(ARGS)

$(OTHERS:%=test-%): test-%: $(VENV)/%/.installed
	@$(VENV)/$*/bin/python $(COMPILE)
	$(VENV)/$*/bin/python $(PYTEST) $(or $(ARGS),tests/api tests/files tests/storage tests/faults)

lint: $(VENV)/.installed-dev lint-js
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-js: $(NODE_TOOLS)
	$(BIN)/python -m scripts.javascript

check: lint test

format: $(VENV)/.installed-dev format-js
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

format-js: $(NODE_TOOLS)
	$(BIN)/python -m scripts.javascript --write

openapi: $(VENV)/.installed
	$(BIN)/python -m scripts.write_openapi

bench: $(VENV)/.installed-dev
	$(BIN)/python -m benchmarks $(ARGS)

# From a fresh environment, so that every dependency moves to its latest version.
pins:
	$(PYTHON) -m venv --clear $(VENV)
	$(INSTALL) --editable ".[postgres,dev]"
	sed -i.old '2,$$d' constraints.txt && rm constraints.txt.old
	$(BIN)/python -m pip freeze --exclude-editable >> constraints.txt
	@# Only Windows needs it, so it is not among those installed.
	$(BIN)/python -m pip index versions winloop | sed -n '1s/ (\(.*\))/==\1/p' >> constraints.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Kermesse needs Python 3.11 or later. Name one: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --constraint constraints.txt --editable .
	@touch $@

$(VENV)/.installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --constraint constraints.txt --editable ".[postgres,dev]"
	@touch $(VENV)/.installed $@

$(OTHERS:%=$(VENV)/%/.installed): $(VENV)/%/.installed: pyproject.toml constraints.txt
	test -x $(@D)/bin/python || micromamba create --quiet --yes --prefix $(abspath $(@D)) --channel conda-forge $(PACKAGE_OF_$*) pip
	$(@D)/bin/python -m pip install --quiet --constraint constraints.txt --editable ".[dev]" $(DRIVER_OF_$*)
	@touch $@

# In an environment of its own, as it needs an older httpx than Kermesse does.
$(TOOLS)/.installed: tests/clients/requirements.txt | $(BIN)/pip
	$(PYTHON) -m venv $(TOOLS)
	$(TOOLS)/bin/python -m pip install --quiet --disable-pip-version-check --requirement $<
	@touch $@

$(NODE_TOOLS): tests/clients/package.json | $(TOOLS)/.installed
	cp $< $(TOOLS)
	cd $(TOOLS) && npm install --no-package-lock --ignore-scripts --no-audit --no-fund
	@touch $@
