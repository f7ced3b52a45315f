PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --no-compile
REQUIREMENTS := $(BIN)/python -c 'import sys, tomllib; project = tomllib.load(open("pyproject.toml", "rb"))["project"]; \
	print(*project["dependencies"], *(each for extra in sys.argv[1:] for each in project["optional-dependencies"][extra]), sep="\n")'
IS_NEW = $(filter .venv/compiler,$?)
NATIVE := $(shell find hexcore search -name '*.pyx' -o -name '*.pxd' -o -name '*.h')

# pip is spared the bytecode of every module, so Python must keep that of the few that it imports.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: build demo test test-slow test-train test-checked test-machines test-clang test-arm test-install lint bench matches clean

build: .venv/built

.venv/compiler: pyproject.toml
	@echo "Setting up .venv, with Cython"
	@test -x $(BIN)/python || $(PYTHON) -m venv .venv
	@$(PIP) 'Cython>=3.1' 'setuptools>=77'
	@touch $@

# pip would hide the compiler's progress, so it fetches the libraries meanwhile, and installs the project after.
.venv/built: .venv/compiler setup.py $(NATIVE)
	@echo "Translating to C and compiling, which takes most of a minute the first time"
	@$(if $(IS_NEW),$(REQUIREMENTS) > .venv/libraries.txt; $(PIP) --requirement .venv/libraries.txt &) \
		$(BIN)/python setup.py --quiet build_ext --inplace && wait
	@$(if $(IS_NEW),echo "Installing hexsolve" && $(PIP) --no-build-isolation --editable .)
	@touch $@

# Without the project, so that lint waits for no compiler.
.venv/tools: .venv/compiler
	@echo "Installing the extras, and the tools for tests"
	@$(REQUIREMENTS) cluster web puzzles pettingzoo openspiel dev > .venv/extras.txt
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
	$(BIN)/pytest -q tests/search/training/fitting.py tests/search/study/training.py
	$(BIN)/python examples/own_model.py

# The native tests again, each time on a copy with a build of its own.
COPY = rm -rf build/$@ && mkdir -p build/$@ && tar -c --exclude '*.so' --exclude __pycache__ \
	hexcore search cli tests docs examples benchmarks pyproject.toml setup.py README.md | tar -x -C build/$@
HOST_PYTHON := $(CURDIR)/$(BIN)/python
COMPILE := $(HOST_PYTHON) setup.py --quiet build_ext --inplace > /dev/null
NATIVE_TESTS := -m pytest -q -n auto --maxprocesses 4 tests/hexcore tests/search/engine tests/search/evaluation tests/search/training

# It traps on any index out of bounds.
test-checked: .venv/tools
	$(COPY)
	cd build/$@ && HEXSOLVE_CHECKED=1 $(COMPILE) && $(HOST_PYTHON) $(NATIVE_TESTS)

test-machines: test-clang test-arm

test-clang: .venv/tools build
	$(COPY)
	cd build/$@ && CC=clang LDSHARED='clang -shared' $(COMPILE) && $(HOST_PYTHON) $(NATIVE_TESTS)

test-arm: .venv/tools build
	$(COPY)
	cd build/$@ && bash tests/arm.sh $(HOST_PYTHON) ../arm-system && ./python $(NATIVE_TESTS) -m 'not slow'

test-install: .venv/tools
	$(BIN)/pytest -q -n 2 tests/installing.py

lint: .venv/torch
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	PATH="$(CURDIR)/$(BIN):$$PATH" cython-lint $(filter-out %.h,$(NATIVE))
	$(BIN)/mypy
	PYTHONPATH=. $(BIN)/lint-imports

bench: .venv/tools build
	$(PIP) onnx onnxruntime pgx
	$(BIN)/pytest -q benchmarks --tb=line --benchmark-quiet

matches: .venv/tools build
	$(BIN)/python -m benchmarks.matches

clean:
	rm -rf build dist .venv/built search/compiled.json
	find hexcore search -name '*.so' -delete
