"""Build the open body from Anny, in SMPL's file layout.

    pip install anny==0.6.2 && python tools/build_open_body.py

The shipped weights predict this body's shape coefficients, so a rebuild that changes them requires retraining.
"""

import anny
import numpy as np
import torch
from scipy.spatial.transform import Rotation

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.body_model import BETA_COUNT
from omniegocap_ros.body.smpl_files import OPEN_BODY_PATH

SAMPLE_COUNT = 600
BATCH_SIZE = 20

# Anny's bones, in the order of SMPL's 24 joints: this package's 22, then the two hands.
BONE_NAMES = [
    "pelvis", "thigh_l", "thigh_r", "spine_01", "calf_l", "calf_r", "spine_02", "foot_l", "foot_r", "spine_03",
    "ball_l", "ball_r", "neck_01", "clavicle_l", "clavicle_r", "head", "upperarm_l", "upperarm_r", "lowerarm_l",
    "lowerarm_r", "hand_l", "hand_r", "middle_01_l", "middle_01_r",
]  # fmt: skip
HANDS = [22, 23]
PARENTS = [*sk.PARENTS, *sk.WRISTS]

# MakeHuman's default mesh has longer shins and shorter arms than a typical adult. These means compensate for that.
LOCAL_CHANGE_MEANS = {
    "measure-upperarm-length-incr": 0.25,
    "measure-lowerarm-length-incr": 0.15,
    "measure-upperleg-height-incr": 0.1,
    "measure-lowerleg-height-incr": -0.3,
    "measure-shoulder-dist-incr": 0.0,
    "measure-napetowaist-dist-incr": 0.0,
    "measure-neck-height-incr": 0.0,
    "hip-scale-horiz-incr": 0.0,
}
LOCAL_CHANGE_STD = 0.14

# Anny has z up and faces -y.
R_SMPL_ANNY = np.array([[1.0, 0, 0], [0, 0, 1], [0, -1, 0]])
HIP_WIDTH_SCALE = 0.82  # Anny's hip joints are further apart than anatomical ones
# Anny's trunk joints are lower than SMPL's. These are their new heights, from the hips (0) to the neck (1).
TRUNK_HEIGHT_FRACTIONS = {sk.PELVIS: 0.1, sk.SPINE1: 0.24, sk.SPINE2: 0.44, sk.CHEST: 0.62}
TRUNK_WEIGHT_PEAK_OFFSET_M = 0.04  # a trunk joint's skinning weight peaks this far above it
# SMPL's head joint, to which device presets refer, is lower than Anny's. The offsets scale with stature.
JOINT_OFFSETS_M = {sk.HEAD: (0, -0.055, 0.015), sk.NECK: (0, -0.03, 0)}
REFERENCE_HEIGHT_M = 1.7

JOINT_PCA_WEIGHT = 24  # gives the joints about the weight of the whole mesh, so that the PCA captures bone lengths
REGRESSOR_VERTEX_COUNT = 600
REGRESSOR_REGULARIZATION_M2 = 1e-5
REGRESSOR_BETA = 3  # the regressor is fitted to the mean shape, and to each coefficient at this value


def sample_adults(model: anny.Anny, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Sample A-pose vertices (N, V, 3) and bone origins (N, B, 3), on SMPL's axes."""
    phenotypes = {
        "gender": rng.uniform(0, 1, SAMPLE_COUNT),
        "age": rng.uniform(0.67, 0.95, SAMPLE_COUNT),
        "height": rng.normal(0.39, 0.085, SAMPLE_COUNT),
        **{name: rng.normal(0.5, 0.18, SAMPLE_COUNT).clip(0, 1) for name in ("muscle", "weight", "proportions")},
    }
    changes = {name: rng.normal(mean, LOCAL_CHANGE_STD, SAMPLE_COUNT) for name, mean in LOCAL_CHANGE_MEANS.items()}
    vertices = []
    bone_origins = []
    for rows in np.array_split(np.arange(SAMPLE_COUNT), SAMPLE_COUNT // BATCH_SIZE):
        output = model(
            phenotype_kwargs={name: torch.tensor(value[rows]) for name, value in phenotypes.items()},
            local_changes_kwargs={name: torch.tensor(value[rows]) for name, value in changes.items()},
        )
        vertices.append(output["rest_vertices"].numpy())
        bone_origins.append(output["rest_bone_poses"][..., :3, 3].numpy())
    return np.concatenate(vertices) @ R_SMPL_ANNY.T, np.concatenate(bone_origins) @ R_SMPL_ANNY.T


def find_smpl_joint(bone_label: str) -> int:
    """Return the index of the SMPL joint for one of Anny's bones. Finger bones map to the hand joints."""
    if bone_label in BONE_NAMES:
        return BONE_NAMES.index(bone_label)
    if bone_label == "Root":
        return sk.PELVIS
    return HANDS[0] if bone_label.endswith("_l") else HANDS[1]


def compute_skinning_weights(model: anny.Anny) -> np.ndarray:
    """Return Anny's skinning weights (V, 24), accumulated on SMPL's joints."""
    joint_by_bone = np.array([find_smpl_joint(label) for label in model.bone_labels])
    vertex_joints = joint_by_bone[model.vertex_bone_indices.numpy()]
    weights = np.zeros((len(vertex_joints), len(BONE_NAMES)))
    np.add.at(weights, (np.arange(len(vertex_joints))[:, None], vertex_joints), model.vertex_bone_weights.numpy())
    return weights / weights.sum(1, keepdims=True)


def align_directions(
    primary: np.ndarray, secondary: np.ndarray, primary_target: list[int], secondary_target: list[int]
) -> np.ndarray:
    """Return the rotation (3, 3) that aligns `primary` with its target exactly, and `secondary` by least squares."""
    rotation, _ = Rotation.align_vectors([primary_target, secondary_target], [primary, secondary], weights=[np.inf, 1])
    return rotation.as_matrix()


def convert_to_t_pose(
    vertices: np.ndarray, bone_origins: dict[str, np.ndarray], weights: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return one A-pose body's vertices (V, 3) and joints (24, 3) in SMPL's T-pose, relative to the pelvis."""
    joints = np.stack([bone_origins[name] for name in BONE_NAMES])
    joints[sk.HIPS, 0] *= HIP_WIDTH_SCALE
    rotations = np.tile(np.eye(3), (len(BONE_NAMES), 1, 1))
    for side, (suffix, sign) in enumerate([("l", 1), ("r", -1)]):
        shoulder, elbow, wrist, hand = (pair[side] for pair in (sk.SHOULDERS, sk.ELBOWS, sk.WRISTS, HANDS))
        upper_arm = joints[elbow] - joints[shoulder]
        forearm = joints[wrist] - joints[elbow]
        hinge_axis = np.cross(upper_arm, forearm)
        knuckle_axis = bone_origins[f"index_01_{suffix}"] - bone_origins[f"pinky_01_{suffix}"]
        rotations[shoulder] = align_directions(upper_arm, hinge_axis, [sign, 0, 0], [0, -sign, 0])
        rotations[elbow] = align_directions(forearm, hinge_axis, [sign, 0, 0], [0, -sign, 0])
        rotations[[wrist, hand]] = align_directions(joints[hand] - joints[wrist], knuckle_axis, [sign, 0, 0], [0, 0, 1])
        for parent, child in [(sk.HIPS[side], sk.KNEES[side]), (sk.KNEES[side], sk.ANKLES[side])]:
            leg_bone = joints[child] - joints[parent]
            rotations[parent] = align_directions(leg_bone, np.array([1.0, 0, 0]), [0, -1, 0], [1, 0, 0])

    posed_joints = joints.copy()
    for joint, parent in enumerate(PARENTS[1:], 1):
        posed_joints[joint] = posed_joints[parent] + rotations[parent] @ (joints[joint] - joints[parent])
    translations = posed_joints - np.einsum("jab,jb->ja", rotations, joints)
    blended_rotations = (weights @ rotations.reshape(-1, 9)).reshape(-1, 3, 3)
    posed_vertices = np.einsum("vab,vb->va", blended_rotations, vertices) + weights @ translations

    for joint, offset in JOINT_OFFSETS_M.items():
        posed_joints[joint] += np.array(offset) * np.ptp(posed_vertices[:, 1]) / REFERENCE_HEIGHT_M
    for joint, fraction in TRUNK_HEIGHT_FRACTIONS.items():
        posed_joints[joint, 1] = (1 - fraction) * posed_joints[sk.HIPS[0], 1] + fraction * posed_joints[sk.NECK, 1]
    return posed_vertices - posed_joints[sk.PELVIS], posed_joints - posed_joints[sk.PELVIS]


def redistribute_trunk_weights(weights: np.ndarray, vertices: np.ndarray, joints: np.ndarray) -> None:
    """Reassign the trunk's skinning `weights` (V, 24) in place by vertex height, to match the relocated joints."""
    trunk_joints = list(TRUNK_HEIGHT_FRACTIONS)
    total_weight = weights[:, trunk_joints].sum(1)
    peak_heights = joints[trunk_joints, 1] + TRUNK_WEIGHT_PEAK_OFFSET_M
    for joint, one_hot in zip(trunk_joints, np.eye(len(trunk_joints)), strict=True):
        weights[:, joint] = total_weight * np.interp(vertices[:, 1], peak_heights, one_hot)


def fit_joint_regressor(vertices: np.ndarray, joints: np.ndarray) -> np.ndarray:
    """Return weights (24, V) on each joint's nearest vertices that map `vertices` (N, V, 3) to `joints` (N, 24, 3)."""
    regressor = np.zeros((joints.shape[1], vertices.shape[1]))
    for joint in range(len(regressor)):
        nearest = np.argsort(np.linalg.norm(vertices[0] - joints[0, joint], axis=1))[:REGRESSOR_VERTEX_COUNT]
        residuals = (vertices[:, nearest] - joints[:, [joint]]).transpose(0, 2, 1).reshape(-1, len(nearest))
        normal_matrix = residuals.T @ residuals + REGRESSOR_REGULARIZATION_M2 * np.eye(len(nearest))
        solution = np.linalg.solve(normal_matrix, np.ones(len(nearest)))
        regressor[joint, nearest] = solution / solution.sum()
    return regressor


def main() -> None:
    model = anny.Anny(rig="game_engine", local_changes="default", skinning_method="lbs")
    weights = compute_skinning_weights(model)
    bodies = [
        convert_to_t_pose(vertices, dict(zip(model.bone_labels, bone_origins, strict=True)), weights)
        for vertices, bone_origins in zip(*sample_adults(model, np.random.default_rng(0)), strict=True)
    ]
    vertices, joints = (np.stack(arrays) for arrays in zip(*bodies, strict=True))
    mean_vertices = vertices.mean(0)
    mean_joints = joints.mean(0)
    redistribute_trunk_weights(weights, mean_vertices, mean_joints)

    centred_vertices = vertices - mean_vertices
    centred_joints = joints - mean_joints
    features = np.concatenate([centred_vertices, JOINT_PCA_WEIGHT * centred_joints], 1).reshape(SAMPLE_COUNT, -1)
    _, eigenvectors = np.linalg.eigh(features @ features.T)
    scores = eigenvectors[:, ::-1][:, :BETA_COUNT] / SAMPLE_COUNT**0.5
    scores *= np.sign(scores.T @ np.ptp(vertices[..., 1], axis=1))  # so that stature increases with every coefficient
    vertex_directions = np.tensordot(scores, centred_vertices, (0, 0))
    joint_directions = np.tensordot(scores, centred_joints, (0, 0))
    regressor = fit_joint_regressor(
        np.concatenate([mean_vertices[None], mean_vertices + REGRESSOR_BETA * vertex_directions]),
        np.concatenate([mean_joints[None], mean_joints + REGRESSOR_BETA * joint_directions]),
    )

    np.savez_compressed(
        OPEN_BODY_PATH,
        v_template=mean_vertices.astype(np.float32),
        shapedirs=vertex_directions.transpose(1, 2, 0).astype(np.float32),
        posedirs=np.zeros((len(mean_vertices), 3, 9 * (len(BONE_NAMES) - 1)), np.float32),
        J_regressor=regressor.astype(np.float32),
        weights=weights.astype(np.float32),
        kintree_table=np.array([PARENTS, range(len(BONE_NAMES))]),
        f=model.get_triangular_faces().numpy().astype(np.uint32),
    )
    print(f"Wrote {OPEN_BODY_PATH}: {OPEN_BODY_PATH.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
