PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
NATIVE := $(shell find hexcore search -name '*.pyx' -o -name '*.pxd' -o -name '*.h')

.PHONY: build demo test test-slow test-train test-checked test-install lint bench matches clean

build: .venv/installed .venv/built

.venv/compiler: pyproject.toml
	@echo "Setting up .venv, with Cython"
	@test -x $(BIN)/python || $(PYTHON) -m venv .venv
	@$(PIP) 'Cython>=3.1' 'setuptools>=77'
	@touch $@

.venv/built: .venv/compiler setup.py $(NATIVE)
	@echo "Translating to C, and compiling: about a minute the first time"
	@$(BIN)/python setup.py --quiet build_ext --inplace
	@touch $@

# It comes after the compiling, whose progress pip would hide.
.venv/installed: .venv/compiler | .venv/built
	@echo "Installing hexsolve, with NumPy, click and rich"
	@$(PIP) --no-build-isolation --editable .
	@touch $@

# The extras without the project, so that lint waits for no compiler.
.venv/tools: .venv/compiler
	@echo "Installing the extras and the tools for tests"
	@$(BIN)/python -c 'import tomllib; project = tomllib.load(open("pyproject.toml", "rb"))["project"]; extras = project["optional-dependencies"]; del extras["train"]; print(*sum(extras.values(), project["dependencies"]), sep="\n")' > .venv/extras.txt
	@$(PIP) --requirement .venv/extras.txt
	@touch $@

# This release has a small build for processors alone. Others may bring gigabytes for graphics cards.
.venv/torch: .venv/tools
	$(PIP) torch==2.13.0
	touch $@

demo: build
	$(BIN)/hexsolve analyze examples/hextad.json

test: .venv/tools build
	$(BIN)/pytest -q -rs -n auto --maxprocesses 4 -m 'not slow'

test-slow: .venv/tools build
	$(BIN)/pytest -q -rs -n auto --maxprocesses 4 -m slow

test-train: .venv/torch build
	$(BIN)/pytest -q tests/search/training/fitting.py
	$(BIN)/python examples/own_model.py

# The native tests again, on a copy built to trap on any index out of bounds.
test-checked: .venv/tools
	rm -rf build/checked && mkdir -p build/checked
	tar -c --exclude '*.so' --exclude __pycache__ hexcore search cli tests docs examples pyproject.toml setup.py README.md \
		| tar -x -C build/checked
	cd build/checked && HEXSOLVE_CHECKED=1 ../../$(BIN)/python setup.py --quiet build_ext --inplace
	cd build/checked && ../../$(BIN)/python -m pytest -q -n auto --maxprocesses 4 tests/hexcore tests/search/engine \
		tests/search/evaluation tests/search/training

test-install: .venv/tools
	$(BIN)/pytest -q tests/installing.py

lint: .venv/torch
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	PATH="$(CURDIR)/$(BIN):$$PATH" cython-lint $(filter-out %.h,$(NATIVE))
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/tools build
	$(PIP) onnx onnxruntime pgx
	$(BIN)/pytest -q benchmarks --tb=line --benchmark-quiet

matches: .venv/tools build
	$(BIN)/python -m benchmarks.matches

clean:
	rm -rf build dist .venv/installed .venv/built
	find hexcore search -name '*.so' -delete
