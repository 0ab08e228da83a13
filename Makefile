PYTHON ?= python3
BIN := .venv/bin
# The tests start many processes, which share the bytecode that the first one writes.
PYTEST := PYTHONDONTWRITEBYTECODE= OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --numprocesses logical --maxprocesses 8

.PHONY: run test test-browser test-installs lint bench openapi pins

run: .venv/runtime.installed  ## Serve; `make run ARGS="--port 9000"` passes options
	$(BIN)/blackjack serve $(ARGS)

test: .venv/test.installed
	$(PYTEST) --ignore tests/web $(ARGS)

test-browser: .venv/test.installed  ## The pages, in Chromium, Firefox and WebKit
	$(PYTEST) tests/web $(ARGS)

test-installs: .venv/test.installed  ## Each way of installing, the lowest versions, generated clients
	$(BIN)/pytest --numprocesses 2 --dist load -m installs

lint: .venv/test.installed .venv/lint.installed lint/node_modules/.package-lock.json  ## Needs npm
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm --prefix lint run --silent eslint
	npm --prefix lint run --silent types

bench: .venv/test.installed  ## Needs wrk, redis-server and npm; `ARGS=matches` runs one part
	$(BIN)/python -m benchmarks $(ARGS)

openapi: .venv/runtime.installed
	$(BIN)/blackjack openapi > openapi/openapi.json

PIN := uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate
pins:  ## Needs uv; `ARGS=--upgrade` moves to the newest versions
	$(PIN) $(ARGS) pyproject.toml -o requirements/runtime.txt
	$(PIN) $(ARGS) --group test -c requirements/runtime.txt -o requirements/test.txt
	$(PIN) $(ARGS) --group lint -c requirements/runtime.txt -c requirements/test.txt -o requirements/lint.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/runtime.installed: requirements/runtime.txt pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --requirement $< --editable .
	@touch $@

lint/node_modules/.package-lock.json: lint/package-lock.json
	npm --prefix lint ci --ignore-scripts --no-audit --no-fund

.venv/%.installed: requirements/%.txt .venv/runtime.installed
	$(BIN)/pip install --quiet --requirement $<
	@touch $@
