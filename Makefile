PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
KERNEL := $(wildcard service/kingcell/solver/kernel/*.py service/kingcell/solver/kernel/*.pxd)

.PHONY: serve test lint bench

serve: $(VENV)/kernel
	$(BIN)/kingcell serve $(ARGS)

test: $(VENV)/kernel $(VENV)/tools
	$(BIN)/pytest $(ARGS)

lint: $(VENV)/kernel $(VENV)/tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: $(VENV)/kernel
	$(BIN)/python -m benchmarks.solver

$(VENV)/runtime: requirements.txt
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --requirement requirements.txt
	touch $@

$(VENV)/tools: requirements-dev.txt $(VENV)/runtime
	$(BIN)/pip install --quiet --requirement requirements-dev.txt
	touch $@

$(VENV)/kernel: pyproject.toml setup.py $(KERNEL) $(VENV)/runtime
	$(BIN)/pip install --quiet --no-deps --editable .
	touch $@
