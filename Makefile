SHELL := bash
RUN := . .venv/env.sh &&
PIP_INSTALL := .venv/bin/python -m pip install -q
# Message packages that the ROS 2 wheels lack, and that only the tests require.
TEST_MESSAGES := $(addprefix tools/wheels/,hri_msgs moveit_msgs object_recognition_msgs)

.PHONY: artifacts check-page check-types demo dev ros test test-lowest test-nodes test-packages venv FORCE

# Compiling every module takes longer than installing it. Python compiles and caches the few that it imports.
demo dev: PIP_INSTALL += --no-compile
unexport PYTHONDONTWRITEBYTECODE

demo: ros
	$(RUN) omniegocap demo -o out

# A sourced ROS 2 may provide these modules, in which case .venv has no script for them: hence `python -m`.
test: dev node_modules
	$(RUN) ruff check . && ruff format --check . && lint-imports
	$(MAKE) --jobs --output-sync check-page check-types test-nodes test-packages

# These four run in parallel. The node tests mostly wait for messages, and mypy yields the CPU to the tests.
check-page: node_modules
	nice -n 19 npm run --silent check

check-types:
	$(RUN) nice -n 19 python -m mypy

test-nodes:
	$(RUN) python -m pytest test/nodes

test-packages:
	$(RUN) python -m pytest --ignore test/nodes

test-lowest: .venv/platform
	tools/test_lowest_versions.sh

# Regenerates the committed generated files, in dependency order. The network and filter weights are inputs, not outputs.
artifacts: dev
	$(RUN) python tools/export_graphs.py
	$(RUN) python tools/make_demo_recording.py
	$(RUN) python tools/generate_docs.py

# The checks of the web page, and the headset emulator for its tests. Requires Node.js 26.
node_modules: package-lock.json
	npm ci --no-audit --no-fund
	touch $@

ros: venv
	tools/build_ros.sh

dev: .venv/dev
	tools/build_ros.sh $(TEST_MESSAGES)

venv: .venv/base

# The script runs every time, and rewrites this file only if it creates the environment.
.venv/platform: FORCE
	@tools/create_venv.sh

# With ROS 2, .venv sees apt's libraries. Upgrade them all: one that was compiled for numpy 1 fails under numpy 2.
.venv/base: pyproject.toml .venv/platform
	$(PIP_INSTALL) -e . $$(grep -q 'ROS 2: none' .venv/platform || echo --upgrade --upgrade-strategy eager)
	touch $@

.venv/dev: .venv/base
	$(PIP_INSTALL) -e '.[dev]'
	touch $@
