# Each target does its own set-up. PARLOUR_*, REDIS_URL and DATABASE_URL are passed on, as `make run PARLOUR_PORT=9000`.

PYTHON ?= python3
BIN := .venv/bin
# In the files' own order: by default, the few long tests would be left until last.
PYTEST := $(BIN)/python -m pytest -n 3 --dist loadfile --no-loadscope-reorder
INSTALL := $(BIN)/python -m pip install --disable-pip-version-check --no-compile --quiet -c constraints.txt

# pip compiles nothing, to be quick, so Python must be free to keep what it compiles on first use.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run party test test-slow lint contract bench-setup pins

run: .venv/.run
	@exec $(BIN)/parlour serve

party: .venv/.run
	@exec $(BIN)/parlour serve --party

test: lint
	$(BIN)/python -m tests.support.provision
	$(PYTEST) -m "not slow"

test-slow: .venv/.test
	$(BIN)/python -m tests.support.provision
	$(PYTEST) -m slow
	$(PYTEST) --cluster --postgres -m "not slow" tests/api tests/players tests/meeting/test_seeks.py tests/meeting/test_chat.py tests/meeting/test_tournaments.py

lint: .venv/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

contract: .venv/.run
	$(BIN)/python -m service.http.contract > openapi/openapi.json.new
	mv openapi/openapi.json.new openapi/openapi.json

bench-setup: .venv/.test
	$(INSTALL) -e '.[bench]'

pins: .venv/.test
	$(INSTALL) uv
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --all-extras --no-header --no-annotate \
		pyproject.toml -o constraints.txt

.venv/.made:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Parlour needs Python 3.11 or later: make PYTHON=python3.12 ...")'
	$(PYTHON) -m venv .venv
	@touch $@

.venv/.run: .venv/.made pyproject.toml constraints.txt
	@echo "Installing Parlour in .venv (about half a minute)"
	@$(INSTALL) -e .
	@touch $@

.venv/.test: .venv/.made pyproject.toml constraints.txt
	@echo "Installing Parlour and its test tools in .venv (about a minute)"
	@$(INSTALL) -e '.[dev]'
	@touch .venv/.run $@
