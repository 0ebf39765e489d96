import numpy as np
import torch
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.spatial.transform import Rotation

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.body_model import BETA_COUNT, load_open_body
from omniegocap_ros.body.kinematics import ARMS, LEGS, LIMBS, compute_joints_from_head, solve_two_bone_ik
from omniegocap_ros.body.mesh import compute_posed_mesh
from omniegocap_ros.geometry.vectors import normalize_vectors
from support import compute_distance

rng_strategy = st.integers(0, 2**31).map(np.random.default_rng)
OFFSETS = load_open_body().compute_offsets(np.zeros(BETA_COUNT))
# Written out independently of `sk.HINGE_AXES`: left elbow, right elbow, left knee, right knee.
FLEXION_AXES = np.array([[0, 0, -1], [0, 0, 1], [0, 1, 0], [0, 1, 0]])


def sample_flexed_pose(rng, flexion=1.5):
    rotvecs = rng.normal(0, 0.1, (sk.JOINT_COUNT, 3))
    rotvecs[sk.HINGE_JOINTS] = flexion * FLEXION_AXES
    return sk.to_global(Rotation.from_rotvec(rotvecs).as_matrix())


def compute_joints(rotations):
    return compute_joints_from_head(torch.tensor(rotations), torch.tensor(OFFSETS)).numpy()


def solve_limbs(rotations, targets, limbs=LIMBS):
    joints = torch.tensor(compute_joints(rotations))
    return solve_two_bone_ik(torch.tensor(rotations), joints, torch.tensor(targets), limbs).numpy()


def compute_hinge_rotvecs(rotations):
    return Rotation.from_matrix(sk.to_local(rotations)[sk.HINGE_JOINTS]).as_rotvec()


@given(rng_strategy)
def test_forward_kinematics_matches_a_chain_of_scipy_rotations(rng):
    rotations = Rotation.from_quat(rng.normal(size=(sk.JOINT_COUNT, 4)))
    expected = np.zeros((sk.JOINT_COUNT, 3))
    for joint, parent in enumerate(sk.PARENTS[1:], 1):
        expected[joint] = expected[parent] + rotations[parent].apply(OFFSETS[joint])
    assert_allclose(compute_joints(rotations.as_matrix()), expected - expected[sk.HEAD], atol=1e-12)


@given(rng_strategy)
def test_forward_kinematics_matches_smplx(rng):
    body = load_open_body()
    poses = rng.normal(0, 0.5, (1, sk.JOINT_COUNT, 3))
    betas = rng.normal(size=BETA_COUNT)
    rotations = sk.from_smpl(Rotation.from_rotvec(poses[0]).as_matrix())
    actual = compute_joints_from_head(torch.tensor(rotations), torch.tensor(body.compute_offsets(betas))).numpy()
    _, (expected,) = compute_posed_mesh(body, betas, poses, np.zeros((1, 3)))
    assert compute_distance(actual, expected - expected[sk.HEAD]).max() < 1e-4


@given(rng_strategy)
def test_ik_reaches_nearby_targets_by_rotating_only_about_the_hinge_axes(rng):
    rotations = sample_flexed_pose(rng)
    targets = compute_joints(rotations)[sk.CUE_JOINTS] + rng.uniform(-0.04, 0.04, (4, 3))
    solution = solve_limbs(rotations, targets)
    assert compute_distance(compute_joints(solution)[sk.CUE_JOINTS], targets).max() < 1e-3
    assert_allclose(normalize_vectors(compute_hinge_rotvecs(solution)), FLEXION_AXES, atol=1e-9)


@given(rng_strategy)
def test_ik_preserves_a_pose_that_is_already_at_its_targets(rng):
    rotations = sample_flexed_pose(rng, flexion=rng.uniform(0.2, 2.5))
    assert_allclose(solve_limbs(rotations, compute_joints(rotations)[sk.CUE_JOINTS]), rotations, atol=1e-9)


@given(rng_strategy, st.sampled_from([(ARMS, sk.SHOULDERS + sk.ELBOWS), (LEGS, sk.HIPS + sk.KNEES)]))
def test_ik_changes_only_the_selected_limbs(rng, case):
    limbs, expected_joints = case
    rotations = sample_flexed_pose(rng)
    solution = solve_limbs(rotations, rng.normal(size=(2, 3)), limbs)
    assert np.flatnonzero((solution != rotations).any((1, 2))).tolist() == expected_joints


@given(rng_strategy)
def test_ik_is_equivariant_to_rotation(rng):
    rotations = sample_flexed_pose(rng)
    targets = compute_joints(rotations)[sk.CUE_JOINTS] + rng.normal(0, 0.2, (4, 3))
    R_world = Rotation.from_quat(rng.normal(size=4)).as_matrix()
    actual = solve_limbs(R_world @ rotations, targets @ R_world.T)
    assert_allclose(actual, R_world @ solve_limbs(rotations, targets), atol=1e-7)


@given(rng_strategy)
def test_ik_extends_limbs_towards_unreachable_targets(rng):
    rotations = sample_flexed_pose(rng)
    roots = compute_joints(rotations)[sk.LIMB_ROOT_JOINTS]
    directions = normalize_vectors(rng.normal(size=(4, 3)))
    limb_lengths = compute_distance(OFFSETS[sk.HINGE_JOINTS], 0) + compute_distance(OFFSETS[sk.CUE_JOINTS], 0)
    ends = compute_joints(solve_limbs(rotations, roots + 2 * directions))[sk.CUE_JOINTS]
    assert_allclose(ends, roots + limb_lengths[:, None] * directions, atol=1e-3)


@given(rng_strategy)
def test_ik_corrects_hyperextension(rng):
    rotations = sample_flexed_pose(rng, flexion=-0.8)
    solution = solve_limbs(rotations, compute_joints(rotations)[sk.CUE_JOINTS])
    assert_allclose(compute_hinge_rotvecs(solution), 0.8 * FLEXION_AXES, atol=0.05)


def test_ik_limits_flexion():
    rotations = sample_flexed_pose(np.random.default_rng(0))
    solution = solve_limbs(rotations, compute_joints(rotations)[sk.LIMB_ROOT_JOINTS] + 0.001)
    assert_allclose(compute_hinge_rotvecs(solution), np.radians(157) * FLEXION_AXES, atol=0.02)
