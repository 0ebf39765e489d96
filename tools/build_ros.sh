#!/usr/bin/env bash
# Builds the package into $venv/ros: against the sourced ROS 2 installation if there is one, else against the PyPI wheels.
# Writes $venv/env.sh, which adds the virtual environment and any built packages to the search paths.
# With the wheels, the arguments are further packages to build, and ROS_WHEELS names the distribution.
set -euo pipefail
. "$(dirname "$0")/environment.sh"
export PATH=$venv/bin:$PATH
export MAKEFLAGS=-j$(getconf _NPROCESSORS_ONLN)  # replaces the flags of a calling make, and colcon's load limit
printf -v env_script 'export PATH=%q:$PATH\n' "$venv/bin"
packages=(.)

skip_build() {
  echo "Skipping the ROS 2 build: no installation is sourced, and $1."
  printf %s "$env_script" > "$venv/env.sh"
  exit 0
}

if is_ros_sourced; then
  # As in a colcon workspace, ROS 2's own Python builds the messages, with the setuptools that it was released with.
  build_python=$(realpath "$venv/bin/python")
  setup_script=setup.bash  # also sources the installation
  if ! "$build_python" -c 'import colcon_core' 2>/dev/null; then
    echo "$build_python cannot import colcon: apt install python3-colcon-common-extensions." >&2
    exit 1
  fi
else
  build_python=$venv/bin/python
  setup_script=local_setup.bash
  requirements=tools/wheels/${ROS_WHEELS:-kilted}.txt
  if ! command -v cmake >/dev/null || ! command -v c++ >/dev/null; then
    skip_build "the ROS 2 wheels require cmake and c++ on PATH"
  fi
  if [ ! -d "$venv/share/rosidl_default_generators" ] && ! python -m pip install -q --no-compile -r "$requirements"; then
    skip_build "pip cannot install $requirements"
  fi
  # The wheels' CMake targets reference include directories that exist only on their build host.
  grep -lZ '"/opt/python/' "$venv"/share/*/cmake/*generator_pyExport.cmake |
    xargs -0r sed -i 's#"/opt/python/[^"]*"#""#' || true
  export AMENT_PREFIX_PATH=$venv CMAKE_PREFIX_PATH=$venv
  printf -v env_script '%sexport AMENT_PREFIX_PATH=%q CMAKE_PREFIX_PATH=%q\n' "$env_script" "$venv" "$venv"
  packages+=(tools/wheels/tf2_msgs "$@")
fi

"$build_python" -m colcon --log-level error --log-base "$venv/ros/log" build --merge-install --paths "${packages[@]}" \
  --build-base "$venv/ros/build" --install-base "$venv/ros/install" --event-handlers console_stderr- \
  --cmake-args -Wno-dev --no-warn-unused-cli -DBUILD_TESTING=OFF \
  "-DPython3_EXECUTABLE=$build_python" "-DOMNIEGOCAP_PYTHON=$venv/bin/python" ||
  { echo "colcon failed; its logs are in $venv/ros/log/latest_build" >&2; exit 1; }
# Prepend the checkout to PYTHONPATH, so that source edits take effect without a rebuild.
printf '%s. %q\nexport PYTHONPATH=%q:$PYTHONPATH\n' "$env_script" "$venv/ros/install/$setup_script" "$PWD" > "$venv/env.sh"
