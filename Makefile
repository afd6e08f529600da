PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo serve test lint docs bench bench-quality bench-scans bench-contrasts adapter soak label-studio emulated wine image

demo: .venv/.base  ## The senses of an unlabelled word, and then the paper's grid on labelled ones
	$(BIN)/senseline entries examples/spring.tsv --language en --out results/spring
	$(BIN)/senseline run examples/english.tsv --language en --preset broda-mazur --top 8 --out results/english

serve: .venv/.base
	$(BIN)/senseline serve

test: .venv/.dev node_modules
	$(BIN)/pytest $(ARGS)

lint: .venv/.dev node_modules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/biome ci
	node_modules/.bin/tsc

docs: .venv/.dev  ## Rewrite openapi.yaml and docs/reference.md from the declarations
	$(BIN)/python -m tools.generate

bench: .venv/.bench  ## Needs ../shared/data
	$(BIN)/python -m benchmarks.speed $(ARGS)

bench-quality: .venv/.bench .venv/.neural
	$(BIN)/python -m benchmarks.quality $(ARGS)

bench-scans: .venv/.bench
	$(BIN)/python -m benchmarks.scans $(ARGS)

bench-contrasts: .venv/.bench
	$(BIN)/python -m benchmarks.contrasts $(ARGS)

adapter: .venv/.dev .venv/.neural  ## Train the large adapter again, in over an hour. Needs wordnet-base and wordnet-sense-index
	$(BIN)/python -m tools.adapter.train .cache/adapter
	cp .cache/adapter/adapter-1400.safetensors core/senseline/models/same_sense_large/adapter.safetensors

soak: .venv/.dev  ## 1,000 faults in random order, which takes about two hours. Needs redis-server, PostgreSQL and unshare
	$(BIN)/python -m tools.soak $(ARGS)

label-studio: .venv/.dev .cache/label-studio/bin/label-studio  ## A round trip with the real program
	$(BIN)/python -m tools.label_studio $(ARGS)

.cache/label-studio/bin/label-studio:
	$(PYTHON) -m venv .cache/label-studio
	.cache/label-studio/bin/pip install --quiet --disable-pip-version-check label-studio==1.23.2

emulated: .venv/.dev  ## The pinned vectors on a processor with AVX2 alone. Needs qemu-user
	qemu-x86_64 -cpu Haswell $(BIN)/python -m pytest tests/models/test_same_sense_large.py -k every_x64

wine: .venv/.dev  ## The main job on a Windows Python
	tools/wine.sh

image: .venv/.dev  ## Build the image, and run the main job in it
	$(BIN)/python -m tools.image

node_modules: package.json
	npm install --silent --no-package-lock
	@touch $@

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.base: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/.%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	@touch $@
