PYTHON ?= python3
HUMBLE_TESTS ?= $(wildcard */test/humble src/*/test/humble)

.PHONY: demo test test-full test-oldest test-newest ready-oldest ready-newest test-humble lint

demo: .venv/installed
	.venv/bin/rerack run --video demo.mp4 $(if $(DISPLAY)$(WAYLAND_DISPLAY),--view)

# Each test runs either in the full environment, or in both light ones. The full one's tests have
# the machine to themselves, as Gazebo runs against the clock.
test:
	$(MAKE) -j2 -O lint ready-oldest ready-newest
	$(MAKE) test-full
	$(MAKE) -j2 -O test-oldest test-newest

test-full:
	scripts/dev scripts/get-chromium
	scripts/loopback-only scripts/dev pytest --part full

ready-oldest ready-newest: ready-%:
	scripts/installed $* true

test-oldest test-newest: test-%: ready-%
	scripts/loopback-only scripts/installed $* pytest --part light -p no:cacheprovider

# In a shell that has sourced Humble and this workspace's install/setup.bash.
test-humble:
	@test "$$ROS_DISTRO" = humble || { echo "Source ROS 2 Humble first." >&2; exit 2; }
	scripts/loopback-only $(if $(DISPLAY),,xvfb-run -a) $(PYTHON) -m pytest -m humble $(HUMBLE_TESTS)

lint:
	scripts/dev ruff check
	scripts/dev ruff format --check
	scripts/dev mypy
	scripts/dev lint-imports --no-cache

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	.venv/bin/python -m pip install --quiet --editable .
	touch $@
