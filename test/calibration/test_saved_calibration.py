"""Loading a saved calibration after the origin has moved or the preset has been edited."""

from dataclasses import replace

import pytest

from omniegocap_ros import api
from omniegocap_ros.calibration.calibration import load_calibration
from omniegocap_ros.calibration.calibrator import Calibrator
from omniegocap_ros.pipeline.live import LivePipeline
from omniegocap_ros.status import StatusCode
from omniegocap_ros.tracking.config import METRES_PER_UNIT
from omniegocap_ros.tracking.events import Channel, Role
from omniegocap_ros.tracking.sample_router import SampleRouter
from support import ROOT, make_head_samples


def run_calibration(head_z, confirm_saved=True, **settings):
    """Return a pipeline like calibration_node's, after 2 s of a head at `head_z`."""
    config = api.Settings(**settings)
    router = SampleRouter(config)
    pipeline = LivePipeline(router, calibrator=Calibrator(config, router, confirm_saved))
    samples = make_head_samples((0, 0, head_z, "sway"), (2, 0, head_z, "sway"))
    samples[:, 1:4] /= METRES_PER_UNIT[config.units]
    for stamp, *pose in samples.tolist():
        pipeline.process_event((Channel(Role.HEAD, "odom"), stamp, pose))
    return pipeline


@pytest.mark.parametrize(("head_z", "is_accepted"), [(0, True), (-0.37, False)])
def test_version_1_file_is_confirmed_only_at_standing_height(head_z, is_accepted):
    pipeline = run_calibration(head_z, calibration=ROOT / "test/stored/v1/calibration.yaml")
    assert (pipeline.calibration is not None) == is_accepted
    assert pipeline.get_status().code is (StatusCode.OK if is_accepted else StatusCode.CALIBRATION_UNCONFIRMED)


@pytest.mark.parametrize(("origin_shift", "is_accepted"), [(0.03, True), (-0.28, False), (0.13, False), (0.5, False)])
def test_file_without_height_is_confirmed_by_its_standing_head_height(tmp_path, origin_shift, is_accepted):
    path = tmp_path / "calibration.yaml"
    run_calibration(1.55, floor=0).calibration.save(path)
    assert load_calibration(path).standing_head_height == pytest.approx(1.55, abs=0.01)
    assert (run_calibration(1.55 + origin_shift, calibration=path).calibration is not None) == is_accepted


def test_file_of_a_seated_wearer_without_height_loads_only_by_name(tmp_path):
    path = tmp_path / "calibration.yaml"
    run_calibration(1.17, floor=0).calibration.save(path)
    assert "records no height" in run_calibration(1.17, calibration=path).get_status().message
    assert run_calibration(1.17, confirm_saved=False, calibration=path).calibration.floor == 0


@pytest.mark.parametrize("has_digest", [True, False])
def test_edit_of_the_preset_is_reported(tmp_path, has_digest):
    preset_path = tmp_path / "mine.yaml"
    path = tmp_path / "calibration.yaml"
    preset_path.write_text("head: {offset: [0, 0, 0]}")
    calibration = run_calibration(1.55, floor=0, device=preset_path).calibration
    (calibration if has_digest else replace(calibration, preset_digest=None)).save(path)
    pipeline = run_calibration(1.55, confirm_saved=False, calibration=path, device=preset_path)
    assert pipeline.get_status().is_ok
    assert pipeline.get_warning().is_ok

    preset_path.write_text("head: {offset: [-0.1, 0, -0.18]}")
    pipeline = run_calibration(1.55, confirm_saved=False, calibration=path, device=preset_path)
    status = pipeline.get_status() if has_digest else pipeline.get_warning()
    assert status.code is StatusCode.CALIBRATION_MISMATCH


def test_changed_units_are_reported(tmp_path):
    path = tmp_path / "calibration.yaml"
    run_calibration(1.55, floor=0).calibration.save(path)
    status = run_calibration(1.55, confirm_saved=False, calibration=path, units="cm").get_status()
    assert status.code is StatusCode.CALIBRATION_MISMATCH
    assert "units" in status.message


def test_level_head_applies_to_a_file_that_was_saved_without_it(tmp_path):
    path = tmp_path / "calibration.yaml"
    run_calibration(1.55, floor=0).calibration.save(path)
    expected = run_calibration(1.55, floor=0, level_head=True).calibration.R_device_head
    actual = run_calibration(1.55, confirm_saved=False, calibration=path, level_head=True).calibration.R_device_head
    assert expected[0, 2] != 0
    assert actual == pytest.approx(expected)


def test_adopted_calibration_is_refined():
    seated = run_calibration(1.17, floor=0).calibration
    config = api.Settings(floor=0)
    router = SampleRouter(config)
    pipeline = LivePipeline(router, calibrator=Calibrator(config, router))
    pipeline.calibrator.adopt_calibration(seated)
    pipeline.set_calibration(seated)
    for stamp, *pose in make_head_samples((0, 0, 1.55, "sway"), (3, 0, 1.55, "sway")).tolist():
        pipeline.process_event((Channel(Role.HEAD, "odom"), stamp, pose))
    assert pipeline.calibration.standing_head_height == pytest.approx(1.55, abs=0.01)
