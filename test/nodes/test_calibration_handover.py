from dataclasses import replace

import pytest

from omniegocap_ros.calibration.config import CalibrationConfig
from omniegocap_ros.calibration.mount.corrections import HEAD_OFFSET, Correction
from omniegocap_ros.calibration.preset_calibration import make_preset_calibration
from omniegocap_ros.nodes.calibration_handover import (
    CalibrationHandover,
    describe_floor_change,
    is_consistent_with_config,
    is_same_calibration,
)
from omniegocap_ros.tracking.devices import load_device_preset

DEVICE = load_device_preset("generic")
CALIBRATION = replace(make_preset_calibration(CalibrationConfig(height=1.68), DEVICE), input_frame="odom")


@pytest.mark.parametrize(("world_frame", "expected"), [("odom", CALIBRATION), ("stage", None)])
def test_calibration_is_held_until_the_world_frame_is_known(world_frame, expected):
    handover = CalibrationHandover(start_time=0)
    assert handover.is_pending(1)
    handover.offer_calibration(CALIBRATION)
    assert handover.is_pending(100)
    assert handover.take_calibration("generic", world_frame) is expected
    assert not handover.is_pending(100)


def test_only_the_first_offer_before_the_timeout_is_accepted():
    answered = CalibrationHandover(start_time=0)
    answered.offer_calibration(None)
    assert not answered.is_pending(0)
    timed_out = CalibrationHandover(start_time=0)
    assert timed_out.is_pending(10, has_publisher=True)
    assert not timed_out.is_pending(10)
    for handover in (answered, timed_out):
        handover.offer_calibration(CALIBRATION)
        assert handover.take_calibration("generic", "odom") is None


@pytest.mark.parametrize(
    "parameters", [{"height": 1.9}, {"floor": 0.5}, {"head_offset": "0,0,-0.2"}, {"units": "cm"}, {"level_head": True}]
)
def test_changed_parameter_prevents_adoption(parameters):
    assert is_consistent_with_config(CALIBRATION, CalibrationConfig(height=1.68), DEVICE)
    assert not is_consistent_with_config(CALIBRATION, CalibrationConfig(**parameters), DEVICE)


def test_changed_floor_is_described():
    lowered = replace(CALIBRATION, floor=-0.3)
    assert "-0.300" in describe_floor_change(CALIBRATION, lowered)
    assert not describe_floor_change(CALIBRATION, replace(CALIBRATION, floor=0.01))
    assert not describe_floor_change(None, lowered)
    assert is_same_calibration(CALIBRATION, replace(CALIBRATION))
    assert not is_same_calibration(CALIBRATION, lowered)


def test_refined_estimates_do_not_make_a_new_calibration():
    corrections = CALIBRATION.corrections | {HEAD_OFFSET: Correction(value=(-0.1, 0.0, 0.0), radius95=0.05)}
    assert is_same_calibration(CALIBRATION, replace(CALIBRATION, corrections=corrections, standing_head_height=1.5))
    assert not is_same_calibration(CALIBRATION, replace(CALIBRATION, corrections={}))
