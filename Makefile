# make reproduce   run every notebook; write the figures, the scorecard and the site
# make lab         open notebook 00 in JupyterLab
# make test        lint, type-check and test
# make bench       time the library beside its peers
# make env         only set up .venv, which the others do first
#
# ARGS goes to the command, as in `make reproduce ARGS=--contextual`.
# `make env CONDA=` uses venv and pip even where there is a conda.

CONDA ?= $(firstword $(foreach tool,micromamba mamba conda,$(if $(shell command -v $(tool)),$(tool))) $(MAMBA_EXE) $(CONDA_EXE))
PYTHON ?= python3
BIN := .venv/bin

.PHONY: env reproduce lab test bench

env: .venv/.ready

reproduce lab: env
	$(BIN)/wordgeom $@ $(ARGS)

reproduce: $(if $(findstring --contextual,$(ARGS)),.venv/.contextual)
lab: .venv/.contextual

test: .venv/.extras
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/pytest $(ARGS)

bench: .venv/.extras
	$(BIN)/python tests/benchmarks/run.py $(ARGS)

# Only a .venv that this rule began and did not finish is thrown away. Any other is updated.
.venv/.ready: environment.yml pyproject.toml
	@if [ -e .venv-unfinished ]; then rm -rf .venv; fi
	@if [ ! -e .venv ]; then touch .venv-unfinished; fi
	@set -e; \
	if [ -n "$(CONDA)" ] && [ ! -e .venv/pyvenv.cfg ]; then \
	    if [ -d .venv/conda-meta ]; then verb=update; else verb=create; fi; \
	    echo "Setting up .venv with $(CONDA)"; \
	    CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true "$(CONDA)" env $$verb -p "$$PWD/.venv" -f environment.yml; \
	else \
	    echo "Setting up .venv with venv and pip"; \
	    if [ ! -x $(BIN)/pip ]; then \
	        $(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "wordgeom needs Python 3.11 or later. Name one, as in: make PYTHON=python3.12")'; \
	        $(PYTHON) -m venv .venv; \
	    fi; \
	    $(BIN)/python -m pip install -e .; \
	fi
	@$(BIN)/wordgeom --version
	@rm -f .venv-unfinished
	@PATH="$$PWD/$(BIN):$$PATH" $(BIN)/wordgeom export --fetch || echo "Set-up goes on without what live pages need."
	@touch $@

# Only notebook 09 needs this, and it says so: without it the rest of the workbook still opens.
.venv/.contextual: .venv/.ready
	-$(BIN)/python -m pip install --quiet -e ".[contextual]" && touch $@

.venv/.extras: .venv/.ready
	$(BIN)/python -m pip install --quiet -e ".[test,contextual,dask]"
	@touch $@ .venv/.contextual
