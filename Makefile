PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: lexicon bundle setup test test-slow test-spark3 lint tables clean

lexicon: setup
	$(BIN)/lisa build --out out/lexicon
	$(BIN)/lisa lookup --lexicon out/lexicon terrified vacation painless

# The lexicon that the package holds. `make test` fails while it differs from a fresh build.
bundle: setup
	$(BIN)/lisa build --out out/bundle
	$(BIN)/python tools/bundle.py out/bundle

setup: $(VENV)/.spark

test: $(VENV)/.dev
	$(BIN)/pytest

# Clusters, faults, S3, fresh installs and the notebooks.
test-slow: $(VENV)/.dev
	$(BIN)/pytest -m slow

# The same tests on the oldest Spark and GraphFrames that are supported, in their own environment.
# Spark 3.5's Connect client holds NumPy below 2, which recent pyarrow refuses.
test-spark3:
	$(MAKE) test VENV=.venv-spark3 PINS="'pyspark==3.5.*' graphframes-py==0.11.0 'pyarrow<22'"

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# The paper's Tables 1 and 2. LISA_DATA names the folder of rated data.
tables: $(VENV)/.dev
	$(BIN)/python benchmarks/paper_tables.py

clean:
	rm -rf build dist .mypy_cache .pytest_cache .ruff_cache .hypothesis

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.spark: setup.cfg | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[spark]"
	touch $@

$(VENV)/.dev: setup.cfg | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check \
		--editable ".[spark,embeddings,plot,benchmark,dev]" $(PINS)
	touch $@ $(VENV)/.spark
