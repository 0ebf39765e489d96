"""Augmentations that extend the knees, and that fix the wrists to the forearms."""

import numpy as np
import torch
from torch.nn.functional import avg_pool1d

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.kinematics import LEGS, solve_two_bone_ik
from omniegocap_ros.simulation.ground_truth import GroundTruthBatch, compute_joints_from_hips

MAX_HIP_RAISE_M = 0.03
CROUCH_EXTENSION_DEFICIT_M = 0.12  # a leg this far from full extension counts as crouching, and is unchanged
_SMOOTHING_FRAMES = 5


def straighten_knees(truth: GroundTruthBatch, rng: np.random.Generator) -> GroundTruthBatch:
    """Raise the hips until the straighter leg is nearly extended. Retargeting and foot locking only lower them."""
    leg_length = truth.compute_leg_length()[:, None]
    ankles = truth.joints[:, :, sk.ANKLES]
    extension = (truth.joints[:, :, sk.HIPS] - ankles).norm(dim=-1).amax(-1)
    extension_deficit = (leg_length - extension).relu()
    hip_raise = extension_deficit.clamp(max=MAX_HIP_RAISE_M) * (
        2 - 2 * extension_deficit / CROUCH_EXTENSION_DEFICIT_M
    ).clamp(0, 1)
    hip_raise *= truth.joints[:, :, sk.PELVIS, 2] - ankles[..., 2].amin(-1) > 0.8 * leg_length
    for _ in range(2):
        hip_raise = avg_pool1d(hip_raise, _SMOOTHING_FRAMES, 1, _SMOOTHING_FRAMES // 2, count_include_pad=False)

    hips = truth.joints[:, :, sk.HIPS].mean(2)
    hips[..., 2] += hip_raise * torch.from_numpy(rng.uniform(0.8, 1.25, (len(hips), 1))).float()
    joints = compute_joints_from_hips(truth.rotations, truth.offsets, hips)
    rotations = solve_two_bone_ik(truth.rotations, joints, ankles, LEGS)
    return truth._replace(rotations=rotations, joints=compute_joints_from_hips(rotations, truth.offsets, hips))


def lock_wrists(truth: GroundTruthBatch, _: np.random.Generator) -> GroundTruthBatch:
    """Give each wrist its forearm's rotation, as a tracker strapped to the forearm reports it."""
    rotations = truth.rotations.clone()
    rotations[:, :, sk.WRISTS] = rotations[:, :, sk.ELBOWS]
    return truth._replace(rotations=rotations)
