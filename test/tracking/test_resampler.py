import numpy as np
import pytest

from omniegocap_ros.geometry.rigid_transforms import IDENTITY_POSE
from omniegocap_ros.tracking.config import InputConfig
from omniegocap_ros.tracking.resampler import Resampler


@pytest.mark.parametrize("output_rate_hz", [None, 72, 90])
@pytest.mark.parametrize("jitter_s", [0, 0.002])
def test_exactly_the_samples_that_complete_no_row_are_before_the_next_row(output_rate_hz, jitter_s):
    resampler = Resampler(1.0, InputConfig(keep_repeats=True))
    if output_rate_hz:
        resampler.enable_output_rows(output_rate_hz)
    stamps = 1.7e9 + np.arange(400) / 200 + np.random.default_rng(0).uniform(0, jitter_s, 400)
    for stamp in stamps[:2].tolist():
        assert not resampler.is_before_next_row(stamp)
        resampler.add_head_pose(stamp, IDENTITY_POSE)
    resampler.take_output_rows()
    for stamp in stamps[2:].tolist():
        is_before_next_row = resampler.is_before_next_row(stamp)
        rows = resampler.add_head_pose(stamp, IDENTITY_POSE) + resampler.take_output_rows()
        assert is_before_next_row == (not rows)
    assert not resampler.is_before_next_row(0.0)
