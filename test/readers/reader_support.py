"""Helpers for the reader tests."""

import numpy as np

from omniegocap_ros import api
from omniegocap_ros.pipeline.offline import OfflinePipeline
from omniegocap_ros.readers.config import RecordingConfig
from omniegocap_ros.readers.dispatch import read_recording
from omniegocap_ros.tracking.events import Role
from support import make_sample_arrays

HEAD_COLUMNS = "time,head_x,head_y,head_z,head_qx,head_qy,head_qz,head_qw"


def read_input(path, **parameters):
    return read_recording(path, RecordingConfig(**parameters))


def assert_samples_match(actual, expected, roles=(Role.LEFT_WRIST, Role.RIGHT_WRIST, Role.HEAD)):
    for role in roles:
        assert actual.get_samples(role).shape == expected.get_samples(role).shape
        assert np.allclose(actual.get_samples(role), expected.get_samples(role), rtol=0, atol=2e-6)


def format_head_csv(header=HEAD_COLUMNS, column_order=range(8), time_scale=1, position_scale=1):
    """Return 1 s of the synthetic head poses as CSV text."""
    rows = make_sample_arrays(1)["head"].copy()
    rows[:, 0] *= time_scale
    rows[:, 1:4] *= position_scale
    lines = [",".join(f"{value:.7f}" for value in row) for row in rows[:, list(column_order)]]
    return "\n".join([header, *lines]) + "\n"


def calibrate_input(path, **parameters):
    """Return the recording at `path`, and the frames that the solver would receive."""
    settings = api.Settings(**parameters)
    recording = api.read_source(path, settings)
    return recording, OfflinePipeline(recording, settings).calibrate_recording().frames
