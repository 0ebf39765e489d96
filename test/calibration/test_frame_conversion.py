"""Conversion of rows to calibrated frames."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from omniegocap_ros.calibration.config import CalibrationConfig
from omniegocap_ros.calibration.frame_conversion import FrameConverter
from omniegocap_ros.calibration.preset_calibration import make_preset_calibration
from omniegocap_ros.tracking.devices import load_device_preset
from omniegocap_ros.tracking.frames import UNSEEN_CUE, CueState, ResampledCue, ResampledRow, stack_rows


@pytest.mark.parametrize("device_name", ["generic", "unity", "openxr"])
def test_single_row_conversion_equals_batch_conversion(device_name):
    rng = np.random.default_rng(0)
    device = load_device_preset(device_name)
    calibration = replace(make_preset_calibration(CalibrationConfig(units="cm"), device), floor=-0.4)
    cues = [
        ResampledCue(state=state, pose=tuple(rng.normal(size=7)), spread=spread, ray=tuple(rng.normal(size=3)))
        for state, spread in ((CueState.FULL_POSE, 0.0), (CueState.POSITION_ONLY, 0.02), (CueState.FULL_POSE, 0.1))
    ]
    head_pose = (*rng.normal(size=3), *Rotation.random(rng=rng).as_quat())
    row = ResampledRow(stamp=1.7e9, segment=3, jumped=True, head_pose=head_pose, cues=[*cues, UNSEEN_CUE])
    converter = FrameConverter(calibration, device)
    for actual, expected in zip(converter.convert_row(row), converter.convert_rows(stack_rows([row])), strict=True):
        np.testing.assert_allclose(actual, expected, rtol=0, atol=1e-12, strict=True)
