PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
KERNEL := $(wildcard service/kingcell/*/kernel/*.py service/kingcell/*/kernel/*.pxd)
WEB_TOOLS := web/node_modules/.package-lock.json

# Most of what pip installs is never imported, so bytecode is left to be written at first import.
# The tests start hundreds of processes, so it must be written even where an image turns that off.
INSTALL := $(BIN)/pip install --quiet --no-compile
unexport PYTHONDONTWRITEBYTECODE

.PHONY: serve setup test lint web web-tools
.PHONY: bench bench-par bench-hints bench-reports bench-http bench-board

serve: $(VENV)/kernel
	$(BIN)/kingcell serve $(ARGS)

setup: $(VENV)/kernel $(VENV)/tools

# Without npm, the tests that need it are skipped.
test: setup $(if $(shell command -v npm),web-tools)
	$(BIN)/pytest --numprocesses auto $(ARGS)

lint: $(VENV)/tools web-tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npm run --prefix web --silent lint

web-tools: $(WEB_TOOLS)

# Rebuilds service/kingcell/static/ from web/src/, and the client's types from openapi.yaml.
web: web-tools
	npm run --prefix web --silent build

bench: $(VENV)/kernel
	$(BIN)/python -m benchmarks.solver $(ARGS)

bench-par: $(VENV)/kernel
	$(BIN)/python -m benchmarks.par $(ARGS)

bench-hints: $(VENV)/kernel
	$(BIN)/python -m benchmarks.par_hints $(ARGS)
	$(BIN)/python -m benchmarks.hints

bench-reports: $(VENV)/kernel
	$(BIN)/python -m benchmarks.reports $(ARGS)

bench-http: $(VENV)/kernel
	$(BIN)/python -m benchmarks.http $(ARGS)

bench-board: setup
	$(BIN)/python -m benchmarks.board $(ARGS)

$(VENV)/runtime: requirements.txt
	@echo "Installing Flask and the other packages in requirements.txt into $(VENV)..."
	@test -x $(BIN)/pip || $(PYTHON) -m venv $(VENV)
	@$(INSTALL) --requirement requirements.txt
	@touch $@

$(VENV)/tools: requirements-dev.txt $(VENV)/runtime
	@echo "Installing the tools in requirements-dev.txt..."
	@$(INSTALL) --requirement requirements-dev.txt
	@touch $@

# Without isolation, pip builds with the Cython and setuptools that requirements.txt pins. That
# holds for every version of pip, which no way of passing a constraint does.
$(VENV)/kernel: pyproject.toml setup.py $(KERNEL) $(VENV)/runtime
	@echo "Compiling the solver. This takes about 20 seconds, and is repeated only if its source changes..."
	@$(INSTALL) --no-deps --no-build-isolation --editable .
	@touch $@

$(WEB_TOOLS): web/package-lock.json
	npm ci --prefix web --loglevel error --no-audit --no-fund
