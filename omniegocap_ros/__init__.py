"""Whole-body motion from a head-worn device. The Python API is `omniegocap_ros.api`."""

from pkgutil import extend_path

# In a checkout, this directory would otherwise shadow the message package that colcon built.
__path__ = extend_path(__path__, __name__)
