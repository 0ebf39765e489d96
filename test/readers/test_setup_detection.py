import layout_writers as layouts
import numpy as np
import pytest
from reader_support import read_input
from scipy.spatial.transform import Rotation

from omniegocap_ros.errors import InputError
from omniegocap_ros.readers.config import RecordingConfig
from omniegocap_ros.tracking.events import Role
from support import DEMO_PATH, get_shared_path


@pytest.mark.parametrize(
    ("device", "scale", "expected_units"),
    [("unity", 1, None), ("openxr", 1, None), ("openxr", 100, "cm"), ("optitrack", 1000, "mm"), ("aria", 1, None)],
)
def test_preset_and_unit_are_selected_and_reported(tmp_path, device, scale, expected_units):
    recording = read_input(layouts.write_wide_csv(tmp_path / "a.csv", device, scale), floor=0)
    assert (recording.device, recording.units) == (device, expected_units)
    assert f"Selected device {device}," in recording.notes[0]


def test_ros_axes_keep_the_default():
    recording = read_input(DEMO_PATH)
    assert (recording.device, recording.units, recording.notes) == (None, None, [])


def test_parameters_disable_the_selection(tmp_path):
    path = layouts.write_wide_csv(tmp_path / "a.csv", "unity", 100)
    assert read_input(path, device="openxr").device is None
    assert read_input(path, units="mm").units is None
    recording = read_input(path, detect_setup=False)
    assert (recording.device, recording.units) == (None, None)


def test_stated_metres_disable_the_selection():
    assert not RecordingConfig.from_values({"units": "m"}).detect_setup
    assert RecordingConfig.from_values({"units": None}).detect_setup


def test_hands_separate_centimetres_from_millimetres_without_a_floor(tmp_path):
    assert read_input(layouts.write_wide_csv(tmp_path / "a.csv", "openxr", 100)).units == "cm"


def test_mirrored_presets_are_not_chosen_without_hands(tmp_path):
    path = layouts.write_wide_csv(tmp_path / "a.csv", "unity")
    assert read_input(path, floor=0, left_topic="none", right_topic="none").device is None


def test_swapped_hands_are_not_taken_for_a_left_handed_world(tmp_path):
    poses = dict(zip(["right_", "left_", "head_"], layouts.make_poses().values(), strict=True))
    assert read_input(layouts.write_csv(tmp_path / "a.csv", layouts.make_table(poses)), floor=0).device is None


def test_resting_headset_is_not_evidence(tmp_path):
    pose = np.r_[0, 0, 0.8, Rotation.from_euler("xz", [90, 90], degrees=True).as_quat()]
    poses = pose + np.random.default_rng(0).normal(0, 1e-4, (layouts.FRAME_COUNT, 7))
    assert read_input(layouts.write_csv(tmp_path / "a.csv", layouts.make_table({"": poses}))).device is None


def test_ambiguous_euler_angles_require_a_device(tmp_path):
    with pytest.raises(InputError, match="require device.*the best are (unity|optitrack)"):
        read_input(layouts.write_euler_files(tmp_path), left_topic="none", right_topic="none")


def test_real_unity_recording_selects_its_preset():
    recording = read_input(get_shared_path("recordings/vr-play/unity-controllers.csv"))
    assert (recording.device, recording.units) == ("unity", None)
    assert len(recording.get_samples(Role.HEAD)) > 10_000
