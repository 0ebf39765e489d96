"""Setup scoring, on constructed postures and on the synthetic walker."""

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from omniegocap_ros import api
from omniegocap_ros.body.skeleton import WRISTS
from omniegocap_ros.calibration.setup.interpretation import RawPoses
from omniegocap_ros.calibration.setup.scorer import SetupScorer
from omniegocap_ros.pipeline.offline import OfflinePipeline
from omniegocap_ros.simulation.synthetic_recording import FLOOR_Z_M, _compute_trajectories
from omniegocap_ros.status import StatusCode
from omniegocap_ros.tracking.devices import list_preset_names, load_device_preset
from support import get_shared_path

PRESETS = {name: load_device_preset(name) for name in list_preset_names()}


def generate_walker(duration_s=28):
    """Return positions (T, 3, 3) and rotations (T, 3, 3, 3) of the wrists and the head, with the floor at z = 0."""
    poses = np.stack(_compute_trajectories(np.arange(duration_s * 30) / 30), axis=1)
    rotations = Rotation.from_quat(poses[..., 3:].reshape(-1, 4)).as_matrix().reshape(-1, 3, 3, 3)
    return poses[..., :3] - [0, 0, FLOOR_Z_M], rotations


def generate_wearer(duration_s=100, height=1.55, speed=0.0, pitch_deg=0.0, roll_deg=0.0, left_hand=(0.05, 0.2, -0.65)):
    """Return one posture with sway, translating along x at `speed` m/s. The head turns about its own up axis."""
    times = np.arange(duration_s * 30) / 30
    sway = np.c_[0.008 * np.sin(0.9 * times), 0.006 * np.sin(1.3 * times), 0.001 * np.sin(1.7 * times)]
    head = sway + np.outer(times, [speed, 0, 0]) + [0, 0, height]
    posture = Rotation.from_euler("xy", [roll_deg, pitch_deg], degrees=True)
    look = posture * Rotation.from_rotvec(np.outer(0.15 * np.sin(0.7 * times), [0, 0, 1]))
    positions = head[:, None] + np.array([left_hand, np.multiply(left_hand, [1, -1, 1]), [0, 0, 0]])
    wrists = np.tile(Rotation.from_euler("YX", [[80, -80], [80, 80]], degrees=True).as_matrix(), (len(times), 1, 1, 1))
    return positions, np.concatenate([wrists, look.as_matrix()[:, None]], axis=1)


def simulate_tracker(wearer, device="generic", seen=(True, True), units_per_metre=1.0):
    positions, rotations = wearer
    preset = PRESETS[device]
    row_count = len(positions)
    offsets = np.r_[preset.cue_offsets[:2], [preset.head_offset]]
    positions = positions - (rotations @ offsets[..., None])[..., 0]
    positions = positions + np.random.default_rng(0).normal(0, 3e-4, positions.shape)
    positions = units_per_metre * positions @ preset.world_axes.T
    matrices = preset.world_axes @ rotations @ np.r_[preset.cue_axes[:2], [preset.head_axes]].swapaxes(1, 2)
    quaternions = Rotation.from_matrix(matrices.reshape(-1, 3, 3)).as_quat().reshape(row_count, 3, 4)
    seen = np.tile(seen, (row_count, 1))
    segment = np.zeros(row_count, int)
    return RawPoses(positions[:, 2], quaternions[:, 2], positions[:, :2], quaternions[:, :2], seen, seen, segment)


def create_scorer(device="generic", metres_per_unit=1.0, floor=0.0):
    return SetupScorer(PRESETS[device], metres_per_unit, floor=floor)


def run_live(scorer, raw, block_rows=15):
    starts = range(0, len(raw.segment), block_rows)
    return [scorer.add_poses(raw.select_rows(slice(start, start + block_rows))) for start in starts]


@pytest.mark.parametrize("device", [name for name, preset in PRESETS.items() if preset.metric])
def test_correct_preset_is_confirmed_within_5_s(device):
    history = run_live(create_scorer(device), simulate_tracker(generate_walker(), device))
    assert all(assessment.status.is_ok for assessment in history[9:])


@pytest.mark.parametrize(
    ("actual", "configured"),
    [("unity", "openxr"), ("unity", "optitrack"), ("openxr", "generic"), ("generic", "openxr")],
)
def test_wrong_preset_is_rejected_and_the_right_one_named(actual, configured):
    assessment = create_scorer(configured).add_poses(simulate_tracker(generate_walker(42), actual))
    assert assessment.is_rejected
    assert f"device {actual}" in assessment.status.message


def test_wrong_mount_with_the_right_up_axis_leads_the_alternatives():
    assessment = create_scorer().add_poses(simulate_tracker(generate_walker(), "aria"))
    assert assessment.cost_gap > 0
    assert assessment.alternatives[0].device == "aria"


def test_rotation_about_y_without_translation_keeps_y_up_open():
    positions, rotations = generate_wearer(5, height=0.0)
    raw = simulate_tracker((positions, rotations), "openxr", (False, False))
    raw = raw._replace(head_position=np.random.default_rng(0).normal(0, 3e-4, raw.head_position.shape))
    assert "openxr" in [item.device for item in create_scorer(floor=None).add_poses(raw).alternatives]


@pytest.mark.parametrize("seen", [(True, True), (True, False)])
def test_swapped_hands_are_rejected(seen):
    order = [1, 0, 2]
    positions, rotations = generate_walker()
    assessment = create_scorer().add_poses(simulate_tracker((positions[:, order], rotations[:, order]), seen=seen))
    assert assessment.is_rejected
    assert assessment.status.code is StatusCode.HANDS_SWAPPED
    assert "swapping the left and right hand topics" in assessment.status.message


@pytest.mark.parametrize(
    ("units_per_metre", "metres_per_unit", "expected"), [(100, 1.0, "cm"), (1000, 1.0, "mm"), (1, 0.01, "m")]
)
def test_wrong_units_are_rejected(units_per_metre, metres_per_unit, expected):
    raw = simulate_tracker(generate_walker(), units_per_metre=units_per_metre)
    assessment = create_scorer(metres_per_unit=metres_per_unit).add_poses(raw)
    assert assessment.is_rejected
    assert f"fits units {expected}." in assessment.status.message


def test_scalar_first_quaternions_are_rejected():
    raw = simulate_tracker(generate_walker())
    raw = raw._replace(
        head_quaternion=np.roll(raw.head_quaternion, 1, -1), hand_quaternion=np.roll(raw.hand_quaternion, 1, -1)
    )
    assessment = create_scorer().add_poses(raw)
    assert assessment.is_rejected
    assert assessment.alternatives[0].scalar_first


POSTURES = {
    "bent_over": {"height": 1.0, "pitch_deg": 90, "left_hand": (-0.15, 0.2, -0.55)},
    "supine": {"height": 0.15, "pitch_deg": -90, "left_hand": (0.65, 0.2, -0.05)},
    "on_the_side": {"height": 0.2, "roll_deg": 90, "left_hand": (0.3, 0.4, 0.0)},
    "wheelchair": {"height": 1.15, "speed": 1.0},
    "pulling_a_cart": {"speed": -1.0, "left_hand": (0.4, 0.2, -0.55)},
    "folded_arms": {"left_hand": (0.2, -0.15, -0.4)},
    "hands_behind_back": {"left_hand": (-0.2, 0.05, -0.6)},
    "pitched_mount": {"pitch_deg": 40, "speed": 1.0},
}


@pytest.mark.parametrize("floor", [0.0, None])
@pytest.mark.parametrize("has_hands", [False, True])
@pytest.mark.parametrize("device", ["generic", "openxr"])
@pytest.mark.parametrize("posture", POSTURES)
def test_posture_is_never_rejected(posture, device, has_hands, floor):
    raw = simulate_tracker(generate_wearer(**POSTURES[posture]), device, (has_hands, has_hands))
    history = run_live(create_scorer(device, floor=floor), raw, block_rows=300)
    assert not any(assessment.is_rejected for assessment in history)


def test_block_size_does_not_change_the_costs():
    raw = simulate_tracker(generate_walker(60))
    offline = create_scorer()
    live = create_scorer()
    offline.add_poses(raw.select_rows(slice(0, 0)))
    offline.add_poses(raw)
    run_live(live, raw, block_rows=7)
    np.testing.assert_allclose(live.compute_evidence_costs(), offline.compute_evidence_costs(), atol=1e-6)


def test_unknown_scale_is_not_rejected():
    raw = simulate_tracker(generate_walker(), "monocular", units_per_metre=37.0)
    assert not create_scorer("monocular", 0.0, None).add_poses(raw).is_rejected


@pytest.mark.parametrize("is_optical", [False, True])
def test_hands_in_a_frame_on_the_head_are_rejected_with_that_cause(is_optical):
    positions, rotations = generate_wearer(30, height=0.0, left_hand=(0.35, 0.2, -0.45))
    heading = Rotation.from_euler("z", 0 if is_optical else 100, degrees=True).as_matrix()
    hands = (positions[:, :2] - positions[:, 2:]) @ rotations[:, 2]
    positions[:, :2] = hands[..., [1, 2, 0]] * [-1, -1, 1] if is_optical else hands
    positions[:, 2] += [0, 0, 0] if is_optical else [0.6, 0, -0.6]
    raw = simulate_tracker((positions, heading @ rotations))
    assessment = create_scorer(floor=-1.55).add_poses(raw._replace(hand_oriented=~raw.hand_seen))
    assert assessment.status.code is StatusCode.WRONG_HAND_FRAME
    assert ("fits hand_frame set to" if is_optical else "fits hand_frame head") in assessment.status.message


@pytest.mark.parametrize("device", ["openxr", "openxr-controllers"])
def test_real_unity_recording_is_never_confirmed_as_openxr(device):
    """The player holds both hands behind the head for most of the first 10 s."""
    settings = api.Settings(device="unity", floor=0)
    recording = api.read_source(get_shared_path("recordings/vr-play/unity-controllers.csv"), settings)
    rows = OfflinePipeline(recording, settings).track_recording().rows
    scorer = create_scorer(device)
    for start in range(0, len(rows), 15):
        assessment = scorer.add_rows(rows[start : start + 15])
        assert "unity" in [item.device for item in assessment.alternatives]


def test_wrist_radii_cover_swapped_hands_while_the_setup_is_unconfirmed():
    positions, rotations = generate_wearer(3, left_hand=(0.25, 0.15, -0.45))
    raw = simulate_tracker((positions, rotations))
    stamps = np.arange(len(positions)) / 30
    recording = api.from_arrays(
        np.c_[stamps, raw.head_position, raw.head_quaternion],
        left_wrist=np.c_[stamps, raw.hand_position[:, 1]],
        right_wrist=np.c_[stamps, raw.hand_position[:, 0]],
    )
    motion = api.reconstruct(recording, floor=0, live=True)
    errors = np.linalg.norm(motion.joints[:, WRISTS] - positions[:, :2], axis=-1)
    assert (errors < motion.radius95[:, WRISTS]).all()


@pytest.mark.parametrize("floor", [None, 0.0])
def test_message_names_both_handednesses_if_they_tie(floor):
    positions, rotations = generate_wearer(15)
    raw = simulate_tracker((positions, rotations), "unity", (False, False))
    raw = raw._replace(head_position=np.tile([0, 1.6, 0], (len(positions), 1)))
    assessment = create_scorer(floor=floor).add_poses(raw)
    assert {item.is_left_handed for item in assessment.tied} == {False, True}
    assert "device unity" in assessment.status.message
    assert "device openxr" in assessment.status.message


def test_rejection_describes_the_head_height_once():
    raw = simulate_tracker(generate_wearer(15), "openxr")
    assessment = create_scorer(floor=0.3).add_poses(raw)
    assert "the head's height above the floor is implausible" in assessment.status.message
    assert assessment.status.message.count("floor") == 1


def test_swapping_is_not_advised_while_the_configured_hands_fit_best():
    raw = simulate_tracker(generate_walker())
    seen = np.zeros_like(raw.hand_seen)
    seen[0, 0] = True
    assessment = create_scorer().add_poses(raw._replace(hand_seen=seen, hand_oriented=np.zeros_like(seen)))
    assert assessment.status.code is StatusCode.SETUP_UNCONFIRMED
    assert "does not yet distinguish the left hand from the right" in assessment.status.message


@pytest.mark.parametrize("is_trusted", [False, True])
def test_only_a_trusted_setup_is_confirmed_from_the_start(is_trusted):
    scorer = SetupScorer(PRESETS["openxr"], 1.0, floor=0.0, is_trusted=is_trusted)
    history = run_live(scorer, simulate_tracker(generate_walker(), "openxr"), block_rows=3)
    assert all(assessment.status.is_ok for assessment in history) == is_trusted


def test_trusted_setup_is_still_checked_for_a_wrong_up_axis():
    scorer = SetupScorer(PRESETS["generic"], 1.0, floor=0.0, is_trusted=True)
    assert scorer.add_poses(simulate_tracker(generate_walker(), "openxr")).is_rejected


@pytest.mark.parametrize(("device", "is_trusted"), [(None, True), ("aria", True), ("unity", False)])
def test_format_that_defines_its_axes_is_trusted_unless_overridden(device, is_trusted):
    recording = api.Recording(streams=[], device="aria", is_device_certain=True)
    assert recording.merge_metadata_into(api.Settings(device=device)).trust_setup == is_trusted
