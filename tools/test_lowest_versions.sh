#!/usr/bin/env bash
# Builds and tests the package on the oldest supported platform, in .venv/lowest: Python 3.10, the lowest version of
# each dependency in pyproject.toml, no extras, and the Jazzy wheels. Arguments replace the default test selection.
set -euo pipefail
export VENV=.venv/lowest ROS_WHEELS=jazzy PYTHON=${PYTHON_3_10:-python3.10} PYENV_VERSION=3.10 REQUIRE_ROS=1
unset AMENT_PREFIX_PATH CMAKE_PREFIX_PATH COLCON_PREFIX_PATH LD_LIBRARY_PATH PYTHONPATH PYTHONDONTWRITEBYTECODE
. "$(dirname "$0")/environment.sh"

tools/create_venv.sh
# pip cannot select lowest versions.
"$venv/bin/python" -m pip install -q uv
install=("$venv/bin/uv" pip install -q --python "$venv/bin/python")
"${install[@]}" --only-binary :all: --resolution lowest-direct --upgrade -r pyproject.toml
"${install[@]}" -r "tools/wheels/$ROS_WHEELS.txt" hypothesis pytest
tools/build_ros.sh

if [ $# = 0 ]; then
  set -- test/nodes/test_launch_actions.py test/nodes/test_nodes.py::test_demo_runs_through_nodes \
    test/nodes/test_planner_node.py::test_touch_service_aligns_with_the_left_wrist test/readers \
    --deselect test/readers/test_bag_storage.py::test_storage_format  # its fixture uses a newer rosbags' converter
fi
set +u  # colcon's scripts read unset variables
. "$venv/env.sh"
python -m pytest -q -p no:cacheprovider "$@"
