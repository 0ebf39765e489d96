"""The pip package is described in pyproject.toml, and the ROS package in package.xml and CMakeLists.txt."""

from setuptools import setup

setup()
