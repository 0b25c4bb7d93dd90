PYTHON ?= python3
PINS ?= constraints.txt
BIN := .venv/bin
ESBUILD := npx esbuild --bundle --minify --log-level=warning
WIDGETS := $(ESBUILD) --format=esm $(foreach name,chart quiz upload page,rocviz/web/js/$(name).js)
PAGES := $(ESBUILD) --format=iife $(foreach name,course deck figure-page,tools/site/js/$(name).js)

.PHONY: lab test site lint scripts notebooks bench
.DELETE_ON_ERROR:

lab: .venv/installed-course
	$(BIN)/rocviz lab $(DIR) -- $(JUPYTER)

test: .venv/installed-test
	$(BIN)/python -m pytest $(PYTEST)

site: .venv/installed-site
	$(BIN)/python -m tools.site $(if $(SITE),"$(SITE)") $(if $(LESSONS),--lessons "$(LESSONS)")

lint: .venv/installed-test .venv/installed-lint node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx eslint .
	npx prettier --check --log-level warn "{rocviz,tools,docs}/**/*.js"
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

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed-%: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --constraint $(PINS) --editable ".$(if $(filter course,$*),,[$*])"
	touch $@

node_modules/installed: package.json
	npm install --no-audit --no-fund --no-package-lock
	touch $@
