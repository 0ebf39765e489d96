import numpy as np
import torch

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.kinematics import LEGS, solve_two_bone_ik
from omniegocap_ros.simulation.ground_truth import compute_joints_from_hips
from omniegocap_ros.training.augmentation import motion_style, seated_poses
from omniegocap_ros.training.augmentation.limb_style import lock_wrists, straighten_knees
from omniegocap_ros.training.augmentation.low_poses import apply_lying_pose
from omniegocap_ros.training.augmentation.terrain import apply_slope


def compute_knee_flexion_deg(joints):
    thigh = joints[:, :, sk.KNEES] - joints[:, :, sk.HIPS]
    shank = joints[:, :, sk.ANKLES] - joints[:, :, sk.KNEES]
    return torch.cosine_similarity(thigh, shank, dim=-1).clamp(max=1).acos().rad2deg()


def test_lying_pose_rests_on_the_floor_in_every_orientation(standing_batch):
    lying_batch = apply_lying_pose(standing_batch, np.random.default_rng(0))
    is_low = lying_batch.joints[:, :, sk.PELVIS, 2].amax(1) < 0.5
    assert is_low.sum() >= 12
    assert not lying_batch.contacts[is_low].any()
    assert torch.equal(lying_batch.joints[~is_low], standing_batch.joints[~is_low])
    min_joint_height = lying_batch.joints[is_low, ..., 2].amin(-1)
    assert min_joint_height.min() > 0.01 and min_joint_height.max() < 0.1
    forward_axis_z = lying_batch.rotations[is_low, :, sk.PELVIS, 2, 0]
    assert forward_axis_z.min() < -0.7 and forward_axis_z.max() > 0.7 and forward_axis_z.abs().min() < 0.2


def test_stoop_keeps_the_feet_and_the_centre_of_mass(standing_batch, monkeypatch):
    monkeypatch.setattr(motion_style, "STOOP_PROBABILITY", np.inf)
    joints = motion_style.augment_motion(
        standing_batch, np.random.default_rng(0), np.full(16, 1e-6), np.zeros(16)
    ).joints
    assert (standing_batch.joints - joints)[:, :, sk.HEAD, 2].max() > 0.5
    assert (joints - standing_batch.joints)[:, :, sk.FEET].norm(dim=-1).mean() < 0.005
    assert (joints - standing_batch.joints)[..., :2].mean(2).norm(dim=-1).max() < 0.15


def test_seated_pose_has_sofa_to_chair_height_hips_and_feet_on_the_floor(standing_batch, monkeypatch):
    monkeypatch.setattr(seated_poses, "KNEELING_PROBABILITY", 0)
    joints = seated_poses.apply_seated_pose(standing_batch, np.random.default_rng(0)).joints
    hip_height = joints[:, :, sk.HIPS, 2].mean(2)
    assert 0.35 < hip_height.min() < 0.45 and 0.55 < hip_height.max() < 0.7
    assert joints[:, :, sk.ANKLES, 2].max() < 0.13 and joints[..., 2].min() > -0.01
    assert compute_knee_flexion_deg(joints).median() > 50
    assert (joints[:, :, sk.WRISTS, 2] > hip_height[..., None]).all()


def test_kneeling_pose_has_knees_on_the_floor(standing_batch, monkeypatch):
    monkeypatch.setattr(seated_poses, "KNEELING_PROBABILITY", 1)
    knee_height = seated_poses.apply_seated_pose(standing_batch, np.random.default_rng(0)).joints[:, :, sk.KNEES, 2]
    assert knee_height.min() > 0.02 and knee_height.max() < 0.12


def test_walking_segments_are_not_seated(walking_batch):
    assert torch.equal(
        seated_poses.apply_seated_pose(walking_batch, np.random.default_rng(0)).joints, walking_batch.joints
    )


def test_slope_changes_the_ground_height_without_foot_sliding(walking_batch):
    ankles = apply_slope(walking_batch, np.random.default_rng(0)).joints[:, :, sk.ANKLES]
    height_change = ankles[:, -1, :, 2].amin(-1) - ankles[:, 0, :, 2].amin(-1)
    assert height_change.max() > 0.3 and height_change.min() < -0.3
    is_in_contact = walking_batch.contacts[:, 1:, :2] > 0
    assert sk.FPS * ankles.diff(dim=1).norm(dim=-1)[is_in_contact].mean() < 0.08


def test_straighten_knees_raises_the_hips_and_keeps_the_ankles(standing_batch):
    ankles = standing_batch.joints[:, :, sk.ANKLES]
    hips = standing_batch.joints[:, :, sk.HIPS].mean(2) - torch.tensor([0, 0, 0.015])
    rotations = solve_two_bone_ik(
        standing_batch.rotations,
        compute_joints_from_hips(standing_batch.rotations, standing_batch.offsets, hips),
        ankles,
        LEGS,
    )
    flexed_batch = standing_batch._replace(
        rotations=rotations, joints=compute_joints_from_hips(rotations, standing_batch.offsets, hips)
    )
    joints = straighten_knees(flexed_batch, np.random.default_rng(0)).joints
    assert compute_knee_flexion_deg(joints).mean() < compute_knee_flexion_deg(flexed_batch.joints).mean() - 8
    assert (joints - flexed_batch.joints)[:, :, sk.ANKLES].norm(dim=-1).max() < 0.01


def test_locked_wrists_follow_the_forearms(walking_batch):
    rotations = lock_wrists(walking_batch, np.random.default_rng(0)).rotations
    assert torch.equal(rotations[:, :, sk.WRISTS], walking_batch.rotations[:, :, sk.ELBOWS])
