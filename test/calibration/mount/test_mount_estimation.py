"""Estimation of the head's offset and tilt, the controllers' offset and the stature, through the whole pipeline."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from omniegocap_ros import api
from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.body_model import BETA_COUNT, load_open_body
from omniegocap_ros.calibration.calibration import load_calibration
from omniegocap_ros.calibration.mount.corrections import (
    HAND_OFFSET,
    HEAD_OFFSET,
    HEAD_TILT,
    Correction,
    apply_corrections,
)
from omniegocap_ros.calibration.mount.estimator import MountEstimator
from omniegocap_ros.calibration.mount.hand_features import HAND_MIRROR_SIGNS
from omniegocap_ros.calibration.mount.live import MAX_RATES_PER_S
from omniegocap_ros.calibration.preset_calibration import make_preset_calibration
from omniegocap_ros.calibration.stance_detection import compute_standing_head_height
from omniegocap_ros.messages.body_messages import decode_calibration, encode_calibration
from omniegocap_ros.pipeline.offline import OfflinePipeline
from omniegocap_ros.status import OK_STATUS
from omniegocap_ros.tracking.devices import load_device_preset
from support import compute_distance, get_shared_path, make_head_samples, make_sample_arrays, reconstruct_arrays

HEAD_POSITION = np.array([0.0, 0.0, 1.55])
FOREHEAD_OFFSET = np.array([-0.14, 0.0, 0.0])


def make_looking_head(offset=(0, 0, 0), roll=0.0, seconds=8):
    """Return samples (N, 8) of a standing wearer who looks around. `offset` is from the tracker to the head joint."""
    stamps = np.arange(30 * seconds) / 30
    angles = np.c_[0.6 * np.sin(2.3 * stamps), 0.1 + 0.2 * np.sin(3.1 * stamps)]
    rotations = Rotation.from_euler("ZY", angles) * Rotation.from_rotvec([roll, 0, 0])
    sway = 0.005 * np.sin(np.outer(stamps, [0.9, 1.3, 0.4]))
    return np.c_[stamps, HEAD_POSITION + sway - rotations.apply(np.array(offset, float)), rotations.as_quat()]


def calibrate_arrays(samples, **settings):
    return OfflinePipeline(api.from_arrays(**samples), api.Settings(**{"floor": 0} | settings)).calibrate_recording()


def make_controller_samples(offset, seconds=10):
    """Return OpenXR samples of a standing wearer who moves both arms, and the wrists (T, 2, 3) in the output world.

    `offset` is the correction that the preset's left hand needs.
    """
    device = load_device_preset("openxr-controllers")
    head = make_looking_head(seconds=seconds)
    stamps = head[:, 0]

    def to_tracker_samples(positions, rotations, axes, tracker_offset):
        positions = (positions - rotations @ tracker_offset) @ device.world_axes.T
        return np.c_[stamps, positions, Rotation.from_matrix(device.world_axes @ rotations @ axes.T).as_quat()]

    def make_oscillation(mean, amplitude, frequency):
        return mean + amplitude * np.sin(frequency * stamps + side)

    head_rotations = Rotation.from_quat(head[:, 4:]).as_matrix()
    samples = {"head": to_tracker_samples(head[:, 1:4], head_rotations, device.head_axes, device.head_offset)}
    wrists = []
    for side, signs in enumerate(HAND_MIRROR_SIGNS):
        # The left arm, whose segments are along x. It hangs down at a pitch of 90°, with the palm inwards.
        upper_arm = Rotation.from_euler("ZY", np.c_[make_oscillation(0.3, 0.5, 1.1), make_oscillation(1.0, 0.55, 1.7)])
        forearm = upper_arm * Rotation.from_euler("Y", make_oscillation(-0.9, 0.7, 2.3)[:, None])
        hand = forearm * Rotation.from_euler(
            "XY", np.c_[make_oscillation(-1.3, 0.6, 2.9), make_oscillation(0, 0.25, 3.7)]
        )
        wrist = HEAD_POSITION + [-0.02, 0.18, -0.16] + upper_arm.apply([0.28, 0, 0]) + forearm.apply([0.26, 0, 0])
        wrists.append(wrist * signs)
        rotations = signs[:, None] * hand.as_matrix() * signs
        tracker_offset = device.cue_offsets[side] + signs * offset
        samples[sk.CUE_NAMES[side]] = to_tracker_samples(wrists[side], rotations, device.cue_axes[side], tracker_offset)
    return samples, np.stack(wrists, 1)


@pytest.mark.parametrize("live", [False, True])
def test_head_offset_is_corrected_without_a_jump(live):
    motion = reconstruct_arrays({"head": make_looking_head(FOREHEAD_OFFSET)}, floor=0, live=live)
    assert compute_distance(motion.head_position[-30:], HEAD_POSITION).max() < 0.045
    assert "head offset: the preset's, corrected by forward -0.1" in str(motion.summary)
    tracked = reconstruct_arrays({"head": make_looking_head(FOREHEAD_OFFSET)}, floor=0, live=live, estimate_mount=False)
    offsets = np.einsum("tji,tj->ti", motion.head_rotation, motion.head_position - tracked.head_position)
    assert compute_distance(offsets[1:], offsets[:-1]).max() <= 1.01 * MAX_RATES_PER_S[HEAD_OFFSET] / sk.FPS
    assert not motion.segment.any()


def test_roll_of_the_mount_is_corrected():
    frames = calibrate_arrays({"head": make_looking_head(roll=0.45, seconds=20)}).frames
    assert abs(frames.head_rotation[:, 2, 1].mean()) < 0.1


def test_right_setup_is_not_changed():
    for samples in ({"head": make_looking_head()}, make_sample_arrays()):
        corrections = calibrate_arrays(samples, floor=None, height=1.7).calibration.corrections
        assert corrections == dict.fromkeys([HEAD_OFFSET, HEAD_TILT], Correction(radius95=0))


def test_given_values_are_not_estimated(tmp_path):
    preset_path = tmp_path / "mine.yaml"
    preset_path.write_text("head: {offset: [0.01, 0, 0]}\nleft_hand: {offset: [-0.1, 0, 0]}")
    samples = {"head": make_looking_head(FOREHEAD_OFFSET)}
    assert list(calibrate_arrays(samples, head_offset="0,0,0").calibration.corrections) == [HEAD_TILT]
    assert not calibrate_arrays(samples, device=preset_path).calibration.corrections
    assert calibrate_arrays(samples, height=1.9).calibration.estimated_height is None


@pytest.mark.parametrize(("offset", "live"), [((-0.15, 0, 0), False), ((0, 0.15, 0), True), ((0, 0, 0.15), False)])
def test_controller_offset_is_corrected_and_the_radius_contains_the_wrist(offset, live):
    samples, wrists = make_controller_samples(offset)
    motion = reconstruct_arrays(samples, device="openxr-controllers", floor=0, live=live)
    errors = compute_distance(motion.joints[:, sk.WRISTS], wrists[np.rint(motion.stamps * sk.FPS).astype(int)])
    assert (errors < motion.radius95[:, sk.WRISTS]).mean() > 0.95
    assert errors[-60:].mean() < 0.075


def test_right_controller_offset_is_retained_and_becomes_more_certain():
    samples, _ = make_controller_samples((0, 0, 0))
    correction = calibrate_arrays(samples, device="openxr-controllers").calibration.corrections[HAND_OFFSET]
    assert not any(correction.value)
    assert correction.radius95 < 0.1


@pytest.mark.parametrize("offset", 0.16 * np.eye(3))
def test_offset_added_to_real_controllers_is_recovered(offset):
    """The recording's true offset is unknown, so it is cancelled by adding `offset` with both signs."""
    settings = api.Settings(device="unity", floor=0, estimate_mount=False, end=30)
    recording = api.read_source(get_shared_path("recordings/vr-play/unity-controllers.csv"), settings)
    frames = OfflinePipeline(recording, settings).calibrate_recording().frames
    device = load_device_preset("unity")
    values = []
    for sign in (-1, 1):
        estimator = MountEstimator(make_preset_calibration(api.Settings(device="unity"), device), device)
        estimator.add_frames(apply_corrections(frames, {HAND_OFFSET: Correction(tuple(sign * offset))}))
        values.append(np.array(estimator.corrections[HAND_OFFSET].value))
    assert compute_distance((values[0] - values[1]) / 2, offset) < 0.08


@pytest.mark.parametrize(("head_z", "expected"), [(compute_standing_head_height(1.8), 1.8), (1.15, None)])
def test_stature_is_fitted_only_to_a_standing_wearer(head_z, expected):
    samples = {"head": make_head_samples((0, 0, head_z, "sway"), (4, 0, head_z, "sway"))}
    assert calibrate_arrays(samples).calibration.estimated_height == pytest.approx(expected, abs=0.01)
    for live in (False, True) if expected else ():
        assert reconstruct_arrays(samples, floor=0, live=live).summary.height == pytest.approx(expected, abs=0.015)


@pytest.mark.parametrize(("ankle_rise", "expected"), [(-0.02, 1.8), (0.025, 1.772), (0.3, 1.744)])
def test_stature_is_fitted_to_tracked_ankles_that_are_above_the_bodys(ankle_rise, expected):
    head_z = compute_standing_head_height(1.8)
    head = make_head_samples((0, 0, head_z, "sway"), (4, 0, head_z, "sway"))
    ankle_z = load_open_body().compute_foot_heights(np.zeros(BETA_COUNT))[0] + ankle_rise
    sway = 0.001 * np.sin(np.outer(head[:, 0], [0.9, 1.3, 0.4]))
    samples = {"head": head}
    for name, y in (("left_ankle", 0.1), ("right_ankle", -0.1)):
        samples[name] = np.c_[head[:, 0], [0, y, ankle_z] + sway]
    assert calibrate_arrays(samples).calibration.estimated_height == pytest.approx(expected, abs=0.005)
    assert calibrate_arrays(samples, height=1.8).calibration.estimated_height is None


def test_estimates_are_saved_published_and_applied_from_the_first_frame(tmp_path):
    calibration = calibrate_arrays({"head": make_looking_head(FOREHEAD_OFFSET)}).calibration
    calibration.save(tmp_path / "me.yaml")
    for copy in (
        load_calibration(tmp_path / "me.yaml"),
        decode_calibration(encode_calibration(calibration, 0, OK_STATUS)),
    ):
        for name in ("corrections", "estimated_height", "standing_head_height", "preset_digest"):
            assert getattr(calibration, name)
            assert getattr(copy, name) == getattr(calibration, name)
    samples = {"head": make_looking_head(FOREHEAD_OFFSET, seconds=2)}
    motion = reconstruct_arrays(samples, floor=None, calibration=tmp_path / "me.yaml", live=True)
    assert compute_distance(motion.head_position, HEAD_POSITION).max() < 0.045


@pytest.mark.parametrize(
    "corrections",
    [
        {HEAD_OFFSET: Correction((2.0, 0.0, 0.0))},
        {HEAD_TILT: Correction((np.nan, 0.0, 0.0))},
        {HAND_OFFSET: Correction(radius95=-1.0)},
        {"foot_offset": Correction()},
    ],
)
def test_invalid_saved_correction_is_rejected(tmp_path, corrections):
    calibration = make_preset_calibration(api.Settings(), load_device_preset(None))
    replace(calibration, corrections=corrections).save(tmp_path / "me.yaml")
    with pytest.raises(api.InputError, match="corrections"):
        load_calibration(tmp_path / "me.yaml")
