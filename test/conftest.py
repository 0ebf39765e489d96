"""Process-wide test configuration and shared fixtures."""

import os

import pytest
from hypothesis import settings

from omniegocap_ros import api
from omniegocap_ros.nodes.processes import isolate_ros_domain
from omniegocap_ros.simulation.synthetic_recording import FLOOR_Z_M, make_synthetic_recording

isolate_ros_domain()
os.environ["ROS_PYTHON_CHECK_FIELDS"] = "1"
os.environ["OMP_NUM_THREADS"] = "1"  # torch reads it on import
settings.register_profile("quick", derandomize=True, max_examples=15, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def motion():
    return api.reconstruct(make_synthetic_recording(), floor=FLOOR_Z_M)


@pytest.fixture(scope="session")
def live_motion():
    return api.reconstruct(make_synthetic_recording(), live=True, floor=FLOOR_Z_M)
