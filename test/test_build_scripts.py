"""Tests of the Makefile and its scripts in a copy, with a stand-in interpreter that logs pip's and colcon's calls."""

import os
import shutil
import subprocess

import pytest

from support import ROOT

PYTHON_STAND_IN = """#!/bin/bash
echo "$*" >> {log_path}
case "$1 $2" in
  "-V ") echo "Python {version}.0" ;;
  "-c import sys"*) echo {path} ;;
  "-m venv")
    [[ $* == *--clear* ]] && rm -rf "${{!#}}"
    mkdir -p "${{!#}}/bin" && ln -sf {path} "${{!#}}/bin/python" ;;
  "-m colcon")
    mkdir -p .venv/ros/install
    echo 'export AMENT_PREFIX_PATH=$PWD/.venv/ros/install:$AMENT_PREFIX_PATH' |
      tee .venv/ros/install/setup.bash > .venv/ros/install/local_setup.bash ;;
esac
"""


class Checkout:
    def __init__(self, directory):
        self.directory = directory
        self.path = directory / "omniegocap ros"
        self.log_path = directory / "python.log"
        shutil.copytree(ROOT / "tools", self.path / "tools")
        for name in ("Makefile", "pyproject.toml", ".python-version"):
            shutil.copy(ROOT / name, self.path)

    def create_python(self, version):
        path = self.directory / f"python{version}"
        path.write_text(PYTHON_STAND_IN.format(log_path=self.log_path, version=version, path=path))
        path.chmod(0o755)
        return path

    def create_ros(self, distribution, python_version):
        """Return the shell command that sources an installation."""
        prefix = self.directory / distribution
        (prefix / "bin").mkdir(parents=True)
        (prefix / "bin" / "ros2").write_text(f"#!{self.create_python(python_version)}\n")
        (prefix / "bin" / "ros2").chmod(0o755)
        return f"export ROS_DISTRO={distribution} AMENT_PREFIX_PATH={prefix} PATH={prefix}/bin:$PATH"

    def run_shell(self, *commands):
        """Run `commands` in a new shell, and return the interpreters' arguments, one call to a line."""
        self.log_path.write_text("")
        command = ["bash", "-ec", "\n".join(commands)]
        result = subprocess.run(command, cwd=self.path, env={"PATH": os.defpath}, capture_output=True, text=True)
        if result.returncode:
            raise RuntimeError(result.stderr)
        return self.log_path.read_text()


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path)


def test_pip_and_packaging_are_upgraded_before_the_package_is_installed(checkout):
    log = checkout.run_shell(checkout.create_ros("humble", "3.10"), "make ros")
    assert log.index("--system-site-packages") < log.index("--upgrade pip>=24 packaging>=24") < log.index("-e .")
    assert "-e . --upgrade --upgrade-strategy eager" in log
    assert (checkout.path / ".venv" / "platform").read_text() == "ROS 2: humble, Python 3.10\n"


def test_second_make_in_the_sourced_shell_keeps_the_installed_ros(checkout):
    log = checkout.run_shell(checkout.create_ros("jazzy", "3.12"), "make ros", ". .venv/env.sh", "make ros")
    assert log.count("-m venv") == log.count("-e .") == 1
    assert log.count("-m colcon") == 2
    assert "tools/wheels" not in log
    assert "AMENT_PREFIX_PATH" not in (checkout.path / ".venv" / "env.sh").read_text()


def test_second_make_does_not_take_the_wheels_for_an_installed_ros(checkout):
    wheel_prefixes = 'export AMENT_PREFIX_PATH="$PWD/.venv/ros/install:$PWD/.venv"'
    log = checkout.run_shell(f"make venv PYTHON={checkout.create_python('3.14')}", wheel_prefixes, "make venv")
    assert log.count("-m venv") == 1


def test_environment_is_recreated_for_another_interpreter_or_distribution(checkout):
    checkout.run_shell(f"make venv PYTHON={checkout.create_python('3.14')}")
    for setup_command in (
        f"export PYTHON={checkout.create_python('3.13')}",
        checkout.create_ros("jazzy", "3.12"),
        checkout.create_ros("kilted", "3.12"),
    ):
        log = checkout.run_shell(setup_command, "make venv")
        assert log.index("--clear") < log.index("-e .")


def test_shell_without_ros_does_not_replace_the_environment(checkout):
    checkout.run_shell(checkout.create_ros("humble", "3.10"), "make venv")
    with pytest.raises(RuntimeError, match="humble.*no ROS 2 is sourced"):
        checkout.run_shell("make demo")
    assert (checkout.path / ".venv" / "base").exists()


def test_environment_of_unknown_origin_is_not_deleted(checkout):
    checkout.run_shell(f"{checkout.create_python('3.14')} -m venv .venv")
    with pytest.raises(RuntimeError, match="Delete it"):
        checkout.run_shell(checkout.create_ros("humble", "3.10"), "make ros")
    assert (checkout.path / ".venv" / "bin" / "python").exists()


def test_checks_run_in_the_python_of_the_environment(checkout):
    log = checkout.run_shell(checkout.create_ros("humble", "3.10"), "make ros", "make check-types test-nodes")
    assert "-m mypy" in log
    assert "-m pytest" in log
