# Sourced by the build scripts: selects the checkout as the working directory, and defines $venv and is_ros_sourced.
cd "$(dirname "${BASH_SOURCE[0]}")/.."
venv=$PWD/${VENV:-.venv}

# env.sh adds the wheels and our own build to AMENT_PREFIX_PATH, so only an entry outside .venv is a ROS 2 installation.
is_ros_sourced() {
  local prefixes prefix
  IFS=: read -ra prefixes <<< "${AMENT_PREFIX_PATH:-}"
  for prefix in "${prefixes[@]}"; do
    if [[ -n $prefix && $(realpath -m "$prefix")/ != "$(realpath -m .venv)"/* ]]; then
      return 0
    fi
  done
  return 1
}
