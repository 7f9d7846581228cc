PYTHON ?= python3
BIN := .venv/bin
# Tests wait for servers as much as they compute, so there are four workers even on two cores.
# Without cached bytecode, each Python process that a test starts would compile the product again.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --numprocesses 4 --dist worksteal

.PHONY: install run test test-slow lint generate web chaos bench

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "rapsheet needs Python 3.11 or newer: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

run: install
	@exec $(BIN)/rapsheet serve $(ARGS)

test: install
	$(PYTEST) -m "not slow" $(ARGS)

test-slow: install
	$(PYTEST) -m slow $(ARGS)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/buf lint proto
	$(BIN)/buf format --diff --exit-code proto
	for release in tests/compatibility/releases/*/; do \
	  $(BIN)/buf breaking proto --against $${release}protos.binpb || exit; \
	done
	$(BIN)/python scripts/generate.py --check
	$(BIN)/python scripts/generate_docs.py --check

generate: install
	$(BIN)/python scripts/generate.py
	$(BIN)/python scripts/generate_docs.py

# Needs Node 20. What it builds is committed, so that installing rapsheet does not.
web: install
	cd clients/typescript && npm ci && npm run generate && npm run check && npm run build
	cd clients/web && npm ci && npm run check && npm run build

chaos: install
	PYTHONDONTWRITEBYTECODE= $(BIN)/python -m tests.chaos --faults 200 $(ARGS)

bench: install
	$(BIN)/python -m benchmarks $(ARGS)
