from dataclasses import replace

import numpy as np
import pytest

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.capsules import BODY_PARTS, compute_body_capsules
from omniegocap_ros.body.mesh import compute_posed_mesh
from omniegocap_ros.errors import InputError
from omniegocap_ros.evaluation.metrics import compute_future_joints
from omniegocap_ros.geometry.rigid_transforms import IDENTITY_POSE
from omniegocap_ros.planning.alignment import IDENTITY_ALIGNMENT, RobotAlignment
from omniegocap_ros.planning.capsules import Capsules, compute_occupied_capsules
from omniegocap_ros.planning.config import parse_body_parts
from omniegocap_ros.planning.occupied_space import OccupiedSpace
from support import compute_distance, reconstruct_arrays

WALKING_FRAMES = slice(80, 170)


@pytest.fixture
def frame(live_motion):
    return live_motion.select_frames(slice(130, 131))


def test_reappearing_wrist_is_inside_the_space_immediately():
    stamps = np.arange(70) / sk.FPS
    wrist_position = np.array([0.2, -0.2, 0.45])
    samples = {
        "head": np.c_[stamps, np.zeros((70, 6)), np.ones(70)],
        "right_wrist": np.c_[stamps, np.tile(wrist_position, (70, 1))][60:],
    }
    motion = reconstruct_arrays(samples, live=True, keep_repeats=True)
    right_wrist = sk.WRISTS[1]
    for frame in range(60, 70):
        error = compute_distance(motion.joints[frame, right_wrist], wrist_position)
        assert error + 0.01 < motion.radius95[frame, right_wrist]
        ends, radii = compute_occupied_capsules(motion, frame)
        assert Capsules(ends[0], radii[0]).distance(wrist_position[None]) < 0


def test_alignment_residual_is_added_to_the_radii(live_motion):
    exact_space = OccupiedSpace.from_motion(live_motion, RobotAlignment.from_pose(IDENTITY_POSE))
    inflated_space = OccupiedSpace.from_motion(live_motion, RobotAlignment.from_pose(IDENTITY_POSE, 0.03))
    assert np.allclose(inflated_space.capsules.radius - exact_space.capsules.radius, 0.03)


@pytest.mark.parametrize("index", [20, 130, 260, 360])
def test_body_capsules_fit_the_mesh(motion, index):
    pose = motion.select_frames(slice(index, index + 1))
    vertices = compute_posed_mesh(pose.body, pose.betas, *pose.compute_smpl_parameters())[0][0]
    distances = compute_body_capsules(pose).distance(vertices)
    assert np.percentile(distances, 99) < 0.03
    assert np.median(distances) > -0.04


def compute_margins(frame, **options):
    return compute_occupied_capsules(frame, **options).radius[0] - compute_body_capsules(frame).radius


def test_margins_increase_with_the_error_radii_and_the_confidence(frame):
    margins = compute_margins(frame)
    assert compute_margins(replace(frame, radius95=2 * frame.radius95)).sum() > 1.8 * margins.sum()
    sums = [compute_margins(frame, confidence=confidence).sum() for confidence in (0.8, 0.9, 0.965, 0.985, 0.995)]
    assert (np.diff(sums) > 0).all()
    assert sums[2] == margins.sum()


@pytest.mark.parametrize("confidence", [0.8, 0.965])
def test_space_contains_the_error_spheres_of_joints_with_a_margin(frame, confidence):
    radius_margin = np.zeros_like(frame.radius95)
    radius_margin[0, sk.KNEES] = 0.05
    frame = replace(frame, radius95=np.full_like(frame.radius95, 0.3) + radius_margin, radius_margin=radius_margin)
    ends, radius = compute_occupied_capsules(frame, confidence=confidence)
    assert (Capsules(ends[0], radius[0]).distance(frame.joints[0, sk.KNEES]) < -0.35).all()


def test_space_contains_the_error_spheres_of_the_arms_at_any_confidence(frame):
    frame = replace(frame, radius95=np.full_like(frame.radius95, 0.3), radius_margin=np.zeros_like(frame.radius95))
    ends, radius = compute_occupied_capsules(frame, confidence=0.8)
    assert (Capsules(ends[0], radius[0]).distance(frame.joints[0, sk.ELBOWS + sk.WRISTS]) < -0.3).all()


def test_margin_is_added_in_full_and_lowers_the_clipping_plane(frame):
    enlarged_frame = replace(frame, radius95=frame.radius95 + 0.5, radius_margin=frame.radius_margin + 0.5)
    assert (compute_margins(enlarged_frame) >= compute_margins(frame) + 0.5 - 1e-6).all()
    assert OccupiedSpace.from_motion(enlarged_frame, IDENTITY_ALIGNMENT).min_z <= frame.ground[0] - 0.5


def test_space_is_clipped_at_the_ground_of_the_frame(frame):
    assert OccupiedSpace.from_motion(frame, IDENTITY_ALIGNMENT).min_z == pytest.approx(frame.ground[0] - 0.3, abs=0.02)
    upstairs_frame = replace(frame, joints=frame.joints + [0, 0, 3], ground=frame.ground + 3)
    alignment = RobotAlignment.from_pose([0, 0, 1, 0, 0, 0, 1], residual=0.05)
    space = OccupiedSpace.from_motion(upstairs_frame, alignment)
    assert space.min_z == pytest.approx(frame.ground[0] + 4 - 0.3 - 0.05, abs=0.02)
    assert space.inflate_for_age(0.1, max_growth_m=2, timeout_s=0.16).min_z == space.min_z
    assert space.inflate_for_age(1.0, max_growth_m=2, timeout_s=0.16).min_z == pytest.approx(space.min_z - 1.6)


def test_clipping_plane_is_below_a_lower_foot_and_a_tilted_ground(frame):
    stair_frame = replace(frame, ground=frame.ground + 0.2)
    assert OccupiedSpace.from_motion(stair_frame, IDENTITY_ALIGNMENT).min_z <= frame.joints[0, :, 2].min()
    alignment = RobotAlignment.from_pose([0, 0, 0, np.sin(0.05), 0, 0, np.cos(0.05)])
    soles = alignment.transform_points(frame.joints[0, sk.FEET] * [1, 1, 0] + [0, 0, frame.ground[0]])
    assert OccupiedSpace.from_motion(frame, alignment).min_z < soles[:, 2].min()


def test_selected_parts_keep_their_capsules(frame):
    space = OccupiedSpace.from_motion(frame, IDENTITY_ALIGNMENT)
    selection = space.select_parts(parse_body_parts("right_hand, head"))
    assert selection.part_names == ("head", "right_hand")
    assert np.array_equal(selection.capsules.ends[:, 1], space.capsules.ends[:, list(BODY_PARTS).index("right_hand")])
    assert parse_body_parts("all") == parse_body_parts("[upper_body, legs]") == tuple(BODY_PARTS)


@pytest.mark.parametrize("text", ["", ",", "head, tail"])
def test_invalid_body_parts_are_refused_with_the_valid_names(text):
    with pytest.raises(InputError, match="body.parts.*upper_body"):
        parse_body_parts(text)


def test_capsules_for_a_known_forecast(frame):
    displacements = np.array([[0.3, 0, 0], [0.6, 0.1, 0]])
    frame = replace(
        frame,
        radius95=np.full((1, sk.JOINT_COUNT), 0.15),
        forecast=frame.joints[:, None] + displacements[:, None],
        forecast_radius95=np.stack([np.full((1, sk.JOINT_COUNT), radius) for radius in (0.25, 0.4)], axis=1),
    )
    body_capsules = compute_body_capsules(frame)
    capsules = compute_occupied_capsules(frame)
    assert np.allclose(capsules.ends[0], body_capsules.ends)
    assert np.allclose(capsules.ends[1:] - body_capsules.ends, displacements[:, None, None])
    assert np.allclose(capsules.radius[1:] - capsules.radius[0], [[0.1], [0.25]])


@pytest.mark.parametrize("age", [0.0, 0.05])
def test_swept_capsules_contain_each_part_until_the_next_update(age):
    rng = np.random.default_rng(0)
    ends = rng.normal(scale=0.3, size=(3, 16, 2, 3))
    radii = np.cumsum(rng.uniform(0, 0.8, size=(3, 16)), axis=0)
    swept = OccupiedSpace(Capsules(ends, radii), age=age).compute_swept_capsules(0.1)
    for fraction in np.linspace(0, (age + 0.1) / 0.25, 4):
        distances = compute_distance(swept.ends, ends[0] + fraction * (ends[1] - ends[0])).max(1)
        slack = swept.radius - distances - (radii[0] + fraction * (radii[1] - radii[0]))
        assert (slack > -1e-9).all()
    assert np.allclose(slack, 0)  # no larger than needed


def test_forecast_error_is_below_the_zero_velocity_baseline(live_motion):
    future_joints = compute_future_joints(live_motion.joints, 0.5)[WALKING_FRAMES]
    baseline_error = compute_distance(live_motion.joints[WALKING_FRAMES], future_joints).mean()
    assert compute_distance(live_motion.forecast[WALKING_FRAMES, 1], future_joints).mean() < 0.4 * baseline_error


def test_forecast_radius_covers_the_future_head_position(live_motion):
    """The head is tracked, so its future position is independent of the model."""
    future_positions = compute_future_joints(live_motion.joints, 0.5)[WALKING_FRAMES, sk.HEAD]
    errors = compute_distance(live_motion.forecast[WALKING_FRAMES, 1, sk.HEAD], future_positions)
    radii = live_motion.forecast_radius95[WALKING_FRAMES, :, sk.HEAD]
    assert (errors < radii[:, 1]).mean() > 0.9
    assert np.median(radii[:, 0]) < np.median(radii[:, 1]) < 0.3
