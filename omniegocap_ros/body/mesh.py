"""The posed mesh of a body model, computed by `smplx`."""

from functools import cache
from typing import Any

import numpy as np
import torch

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.body_model import BETA_COUNT, BodyModel
from omniegocap_ros.body.smpl_files import ALL_KEYS, read_body_file
from omniegocap_ros.optional_imports import import_extra


@cache
def _build_smpl_layer(body: BodyModel) -> Any:
    smplx = import_extra("smplx", "mesh", "Posing the mesh")
    arrays = read_body_file(body.path, ALL_KEYS)
    directions = body.vertex_basis[1:, :, [1, 2, 0]].transpose(1, 2, 0).astype(np.float32)
    # Without padding, smplx uses only 10 coefficients of a model that has fewer than 300.
    arrays["shapedirs"] = np.pad(directions, [(0, 0), (0, 0), (0, smplx.SMPL.SHAPE_SPACE_DIM - BETA_COUNT)])
    return smplx.SMPL("", data_struct=smplx.utils.Struct(**arrays), num_betas=BETA_COUNT)


@torch.no_grad()
def compute_posed_mesh(
    body: BodyModel, betas: np.ndarray, poses: np.ndarray, translations: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return vertices (T, V, 3) and joints (T, 22, 3) in metres.

    The inputs are SMPL parameters: `betas` (16,), rotation vectors `poses` (T, 22, 3) and `translations` (T, 3).
    """
    extra_joint_count = len(body.arrays["J_regressor"]) - sk.JOINT_COUNT
    full_poses = torch.tensor(np.pad(poses, [(0, 0), (0, extra_joint_count), (0, 0)]), dtype=torch.float32).flatten(1)
    output = _build_smpl_layer(body)(
        betas=torch.tensor(betas, dtype=torch.float32).expand(len(poses), -1),
        body_pose=full_poses[:, 3:],
        global_orient=full_poses[:, :3],
    )
    vertices = output.vertices.numpy() + translations[:, None]
    joints = output.joints[:, : sk.JOINT_COUNT].numpy() + translations[:, None]
    return vertices, joints
