PYTHON ?= python3
PINS ?= constraints.txt
BIN := .venv/bin
TOO_OLD := rocviz needs Python 3.11 or later, but this is %d.%d. Name a newer one, as in: make $(or $(MAKECMDGOALS),lab) PYTHON=python3.13
NEW_ENOUGH := import sys; sys.exit('$(TOO_OLD)' % sys.version_info[:2] if sys.version_info < (3, 11) else 0)
WHICH := -c "import sys; print(sys.version)" 2>/dev/null
ANOTHER_PYTHON := $(if $(filter command line,$(origin PYTHON)),[ "$$($(PYTHON) $(WHICH))" != "$$($(BIN)/python $(WHICH))" ],false)
WANTED := $(shell pwd -P | cat - pyproject.toml $(PINS) $(wildcard rocviz/web/jupyter/*.json rocviz/web/jupyter/*/*) | cksum)
ESBUILD := npx esbuild --bundle --minify --log-level=warning
WIDGETS := $(ESBUILD) --format=esm $(foreach name,chart quiz form-widget page,rocviz/web/js/$(name).js)
PAGES := $(ESBUILD) --format=iife "--entry-names=[name]" $(foreach name,course decks/deck figures/figure-page hand_in/class-page python/worker search/search,tools/site/$(name).js) storage=tools/site/learner/storage-frame.js

.PHONY: lab test test-all site lint scripts notebooks bench environment
.DELETE_ON_ERROR:

lab: .venv/installed-course
	$(BIN)/python -m rocviz lab $(DIR) -- $(JUPYTER)

test: .venv/installed-test
	$(BIN)/python -m pytest -n 2 $(PYTEST)

test-all: test .venv/installed-test-all
	$(BIN)/python -m pytest -n 2 --dist loadgroup --no-loadscope-reorder tests/slow $(PYTEST)

site: .venv/installed-site
	$(BIN)/python -m tools.site $(if $(SITE),"$(SITE)") $(if $(LESSONS),--lessons "$(LESSONS)")

lint: .venv/installed-test-all .venv/installed-lint node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx eslint .
	npx prettier --check --log-level warn "{rocviz,tools,docs}/**/*.{js,mjs}"
	$(WIDGETS) --outdir=build/scripts/widgets
	$(PAGES) --outdir=build/scripts/pages
	@diff -rq build/scripts/widgets rocviz/web/built && diff -rq build/scripts/pages tools/site/built || { echo "The bundles are out of date: run make scripts."; exit 1; }

scripts: node_modules/installed
	$(WIDGETS) --outdir=rocviz/web/built
	$(PAGES) --outdir=tools/site/built

notebooks: .venv/installed-course
	$(BIN)/python -m tools.notebooks $(LESSONS)
	$(BIN)/python -c "import rocviz as rv; rv.plot.roc_animation(rv.datasets.ten_cases()).save('docs/roc.gif')"

bench: .venv/installed-bench
	$(BIN)/python -m benchmarks $(ONLY)

# .venv is made again if its Python is too old or broken, or if PYTHON= names another one.
environment:
	@if ! $(BIN)/python -c "$(NEW_ENOUGH)" 2>/dev/null || $(ANOTHER_PYTHON); then \
		$(PYTHON) -c "$(NEW_ENOUGH)" && echo "Making a new .venv." && $(PYTHON) -m venv --clear .venv; \
	fi

# Each of these files holds a checksum of what was installed. Dates would miss an update that came as an archive.
.venv/installed-%: environment
	@if [ "$$(cat $@ 2>/dev/null)" != "$(WANTED)" ]; then \
		echo "Installing into .venv. This can take a few minutes." && rm -f $@ && \
		{ $(BIN)/python -c "import pip" 2>/dev/null || $(BIN)/python -m ensurepip; } && \
		$(BIN)/python -m pip install --quiet --constraint $(PINS) --editable ".$(if $(filter course,$*),,[$*])" && \
		echo "$(WANTED)" > $@; \
	fi

node_modules/installed: package.json
	npm install --no-audit --no-fund --no-package-lock
	touch $@
