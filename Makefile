PYTHON ?= python3
TEXT ?= The boy threw a rock.
export TEXT

.PHONY: demo test lint

demo: .venv/installed
	.venv/bin/conll05 label "$$TEXT"

test: .venv/installed-dev
	OMP_NUM_THREADS=1 .venv/bin/pytest --numprocesses auto --maxprocesses 4 --dist worksteal

lint: .venv/installed-dev
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .

.venv/installed: setup.cfg
	$(PYTHON) -m venv .venv
	.venv/bin/pip install --quiet -e .
	touch $@

.venv/installed-dev: setup.cfg
	$(PYTHON) -m venv .venv
	.venv/bin/pip install --quiet -e ".[dev]"
	touch $@
