"""A body model, and its skeleton and size as linear functions of shape."""

from functools import cache, cached_property
from pathlib import Path

import numpy as np

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.smpl_files import LAYOUT_BY_JOINT_COUNT, OPEN_BODY_PATH, read_body_file
from omniegocap_ros.geometry.quaternions import to_rotation_vectors

BETA_COUNT = 16
_CHUNK_FRAMES = 256  # temporary arrays of this size stay in the cache

# SMPL-X 1.0 stores 10 shape directions, followed by 10 facial expressions.
_SMPLX_V1_DIRECTION_COUNT = 20
_SMPLX_V1_BETA_COUNT = 10

# Weights for converting shapes between models. The head's height dominates, because it keeps the feet on the floor.
_HEAD_HEIGHT_WEIGHT = 10
_JOINT_HEIGHT_WEIGHT = 0.3
_BETA_REGULARIZATION_M = 0.01


class BodyModel:
    """The open body, or a user's SMPL, SMPL-H or SMPL-X file.

    Lengths are in metres, and all attributes except `arrays` use ROS axes. Methods take shape coefficients `betas`
    (..., 16) unless stated otherwise.
    """

    def __init__(self, path: Path = OPEN_BODY_PATH) -> None:
        self.path = path
        self.arrays = read_body_file(path)
        self.is_open = path == OPEN_BODY_PATH
        self.name = "open" if self.is_open else LAYOUT_BY_JOINT_COUNT[len(self.arrays["J_regressor"])]
        self.faces = self.arrays["f"].astype(np.int64)
        directions = self.arrays["shapedirs"][..., :BETA_COUNT]
        if self.name == "smplx" and self.arrays["shapedirs"].shape[-1] == _SMPLX_V1_DIRECTION_COUNT:
            directions = directions[..., :_SMPLX_V1_BETA_COUNT]
        directions = np.pad(directions, [(0, 0), (0, 0), (0, BETA_COUNT - directions.shape[-1])])

        # Row 0 of a basis is the mean shape, and the other rows are its derivatives by each coefficient.
        basis = np.concatenate([self.arrays["v_template"][None], directions.transpose(2, 0, 1)])
        self.vertex_basis = basis.astype(np.float64)[..., [2, 0, 1]]
        self.joint_basis = self.arrays["J_regressor"][: sk.JOINT_COUNT] @ self.vertex_basis
        _, mean_y, mean_z = self.vertex_basis[0].T
        self.sole_basis = self.vertex_basis[:, mean_z.argmin(), 2]
        self.height_basis = self.vertex_basis[:, mean_z.argmax(), 2] - self.sole_basis
        self.span_basis = self.vertex_basis[:, mean_y.argmax(), 1] - self.vertex_basis[:, mean_y.argmin(), 1]

    def compute_rest_joints(self, betas: np.ndarray) -> np.ndarray:
        """Return the joint positions (..., 22, 3) in the rest pose."""
        return _evaluate_basis(self.joint_basis, betas)

    def compute_offsets(self, betas: np.ndarray) -> np.ndarray:
        """Return each joint's rest position (..., 22, 3) relative to its parent."""
        return sk.compute_bone_offsets(self.compute_rest_joints(betas))

    def compute_rest_vertices(self, betas: np.ndarray) -> np.ndarray:
        """Return the mesh vertices (..., V, 3) in the rest pose."""
        return _evaluate_basis(self.vertex_basis, betas)

    def compute_height(self, betas: np.ndarray) -> np.ndarray:
        """Return the stature (...), from the sole to the top of the head."""
        return _evaluate_basis(self.height_basis, betas)

    def compute_pelvis_height(self, betas: np.ndarray) -> np.ndarray:
        """Return the height (...) of the pelvis above the sole, in the rest pose."""
        return _evaluate_basis(self.joint_basis[:, sk.PELVIS, 2] - self.sole_basis, betas)

    def compute_arm_span(self, betas: np.ndarray) -> np.ndarray:
        """Return the distance (...) between the fingertips in the T-pose."""
        return _evaluate_basis(self.span_basis, betas)

    def compute_foot_heights(self, betas: np.ndarray) -> np.ndarray:
        """Return the heights (..., 4) of the ankles and toes above the sole."""
        return _evaluate_basis(self.joint_basis[:, sk.FEET, 2] - self.sole_basis[:, None], betas)

    def compute_smpl_parameters(
        self, betas: np.ndarray, rotations: np.ndarray, pelvis_positions: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return SMPL's rotation vectors (T, 22, 3) and translations (T, 3).

        The inputs are one shape `betas` (16,), world `rotations` (T, 22, 3, 3) and `pelvis_positions` (T, 3).
        """
        rotvecs = np.empty(rotations.shape[:-1])
        for start in range(0, len(rotations), _CHUNK_FRAMES):
            chunk = slice(start, start + _CHUNK_FRAMES)
            rotvecs[chunk] = to_rotation_vectors(sk.to_smpl(rotations[chunk]))
        rest_pelvis = self.compute_rest_joints(betas)[sk.PELVIS] @ sk.R_ROS_SMPL
        return rotvecs, pelvis_positions - rest_pelvis

    def fit_betas_to_height(self, betas: np.ndarray, height: float | np.ndarray) -> np.ndarray:
        """Return the coefficients (..., 16) nearest to `betas` whose stature is `height`."""
        direction = self.height_basis[1:]
        return betas + np.multiply.outer(height - self.compute_height(betas), direction / (direction @ direction))

    def convert_open_betas(self, open_betas: np.ndarray) -> np.ndarray:
        """Return this model's coefficients (16,) that best match the open body with `open_betas` (16,)."""
        if self.is_open:
            return open_betas
        basis = self._compute_measurement_basis()
        jacobian = basis[1:]
        target = _evaluate_basis(load_open_body()._compute_measurement_basis(), open_betas) - basis[0]
        return np.linalg.solve(
            jacobian @ jacobian.T + _BETA_REGULARIZATION_M**2 * np.eye(BETA_COUNT), jacobian @ target
        )

    @cached_property
    def skeleton_basis(self) -> np.ndarray:
        """This model's 22 offsets and 4 foot heights, (17, 70), as a linear function of the open body's shape."""
        shapes = [self.convert_open_betas(betas) for betas in np.eye(1 + BETA_COUNT, BETA_COUNT, -1)]
        rows = np.array(
            [np.r_[self.compute_offsets(betas).ravel(), self.compute_foot_heights(betas)] for betas in shapes]
        )
        return np.vstack([rows[0], rows[1:] - rows[0]])

    @cached_property
    def skinning_weights(self) -> np.ndarray:
        """Skinning weights (V, 22), with those of fingers and face merged into the wrists and the head."""
        target_joints = list(range(sk.JOINT_COUNT))
        for parent in self.arrays["kintree_table"][0, sk.JOINT_COUNT :]:
            target_joints.append(target_joints[parent])
        return self.arrays["weights"] @ np.eye(sk.JOINT_COUNT)[target_joints]

    def _compute_measurement_basis(self) -> np.ndarray:
        """Return the basis (17, 14) of the weighted measurements that are comparable between body models."""
        joint_heights = self.joint_basis[..., 2] - self.sole_basis[:, None]
        lateral_positions = self.joint_basis[:, sk.SHOULDERS + sk.ELBOWS + sk.WRISTS, 1]
        weighted_heights = _JOINT_HEIGHT_WEIGHT * joint_heights[:, sk.HIPS + sk.KNEES + sk.SHOULDERS]
        return np.column_stack(
            [_HEAD_HEIGHT_WEIGHT * joint_heights[:, sk.HEAD], self.height_basis, lateral_positions, weighted_heights]
        )


def _evaluate_basis(basis: np.ndarray, betas: np.ndarray) -> np.ndarray:
    return basis[0] + np.tensordot(betas, basis[1:], 1)


@cache
def load_open_body() -> BodyModel:
    """Return the default body model, which ships with the package. The instance is cached."""
    return BodyModel()


def load_body_model(path: str | Path | None) -> BodyModel:
    """Load the body model at `path`, or the open body if `path` is None or empty."""
    return BodyModel(Path(path).expanduser()) if path else load_open_body()
