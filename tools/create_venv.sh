#!/usr/bin/env bash
# Creates the virtual environment, and recreates it if the ROS 2 distribution or the Python version has changed.
# $venv/platform records both. PYTHON overrides the interpreter.
set -euo pipefail
. "$(dirname "$0")/environment.sh"

distribution=none
venv_options=()
if is_ros_sourced; then
  distribution=${ROS_DISTRO:-unknown}
  venv_options=(--system-site-packages)
fi

if [ -n "${PYTHON:-}" ]; then
  python=$PYTHON
elif [ "$distribution" != none ]; then
  # rclpy is compiled for the interpreter of the ros2 command, which need not be the first python3 on PATH.
  ros2_path=$(command -v ros2) && python=$(sed -n '1s/^#!//p' "$ros2_path")
  python=${python:-/usr/bin/python3}
elif [ -x "$venv/bin/python" ]; then
  python="${VENV:-.venv}/bin/python"
else
  python=python$(< .python-version)
  $python -c '' 2>/dev/null || python=python3
fi
base_python=$($python -c 'import sys; print(sys._base_executable)')
platform="ROS 2: $distribution, $("$base_python" -V | cut -d. -f1,2)"

if [ -f "$venv/platform" ]; then
  recorded_platform=$(< "$venv/platform")
  if [ "$recorded_platform" = "$platform" ] && [ -x "$venv/bin/python" ]; then
    exit 0
  fi
  if [ "$distribution" = none ] && [[ $recorded_platform != "ROS 2: none,"* ]]; then
    echo "$venv was created for ($recorded_platform), but no ROS 2 is sourced. Source it, or delete $venv." >&2
    exit 1
  fi
  echo "Recreating $venv for ($platform); it was created for ($recorded_platform)."
  venv_options+=(--clear)
elif [ -x "$venv/bin/python" ]; then
  # This script did not create the environment, so it may extend it, but not delete it.
  if [ "$("$venv/bin/python" -V)" != "$("$base_python" -V)" ] ||
    { [ "$distribution" != none ] && [ -d "$venv/share/rosidl_default_generators" ]; }; then
    echo "$venv was not created for ($platform). Delete it, and run make again." >&2
    exit 1
  fi
fi

"$(realpath "$base_python")" -m venv "${venv_options[@]}" "$venv"
if [ "$distribution" != none ]; then
  # On Ubuntu 22.04, the bundled pip builds with the system's setuptools, which ignores [project] in pyproject.toml,
  # and the system's packaging is too old for the setuptools that pip may install.
  "$venv/bin/python" -m pip install -q --upgrade 'pip>=24' 'packaging>=24'
fi
echo "$platform" > "$venv/platform"
