"""The skinned mesh that the page and the rendered animations show."""

from functools import cache
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph
from scipy.sparse.linalg import splu

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.body_model import BodyModel
from omniegocap_ros.geometry.vectors import normalize_vectors

_JOINTS_PER_VERTEX = 4
_MIN_AREA_M2 = 1e-10
# For each joint's skin, the radius of curvature below which detail is removed.
_SMOOTHING_LENGTHS_M = np.zeros(sk.JOINT_COUNT)
_SMOOTHING_LENGTHS_M[[sk.SPINE2, sk.CHEST]] = 0.06
_SMOOTHING_LENGTHS_M[[sk.PELVIS, sk.SPINE1, *sk.COLLARS]] = 0.03


class RestMesh(NamedTuple):
    """A body in the rest pose, on ROS axes, in metres."""

    joints: np.ndarray  # (22, 3)
    vertices: np.ndarray  # (V, 3)
    faces: np.ndarray  # (F, 3)
    skin_indices: np.ndarray  # (V, 4) joints
    skin_weights: np.ndarray  # (V, 4)


def build_rest_mesh(body: BodyModel, open_betas: np.ndarray) -> RestMesh:
    """Return a neutral mannequin: the mesh of `body` for the shape `open_betas` (16,), with a smoothed torso."""
    betas = body.convert_open_betas(open_betas)
    skin_indices, skin_weights = _select_skin_weights(body)
    vertex_basis = _smooth_vertex_basis(body)
    return RestMesh(
        joints=body.compute_rest_joints(betas),
        vertices=vertex_basis[0] + np.tensordot(betas, vertex_basis[1:], 1),
        faces=body.faces,
        skin_indices=skin_indices,
        skin_weights=skin_weights,
    )


@cache
def _select_skin_weights(body: BodyModel) -> tuple[np.ndarray, np.ndarray]:
    indices = np.argsort(-body.skinning_weights, axis=1)[:, :_JOINTS_PER_VERTEX]
    weights = np.take_along_axis(body.skinning_weights, indices, axis=1)
    return indices, weights / weights.sum(1, keepdims=True)


@cache
def _smooth_vertex_basis(body: BodyModel) -> np.ndarray:
    """Return the vertex basis (17, V, 3) that minimises the displacement plus the torso's weighted curvature."""
    laplacian, areas = _build_cotangent_laplacian(body.vertex_basis[0], body.faces)
    curvature_weights = (body.skinning_weights @ _SMOOTHING_LENGTHS_M) ** 4 / areas
    system = sparse.diags(areas) + laplacian @ sparse.diags(curvature_weights) @ laplacian
    coordinates = body.vertex_basis.transpose(1, 0, 2)
    smoothed = splu(system.tocsc()).solve(areas[:, None] * coordinates.reshape(len(areas), -1))
    return smoothed.reshape(coordinates.shape).transpose(1, 0, 2).copy()


def _build_cotangent_laplacian(vertices: np.ndarray, faces: np.ndarray) -> tuple[sparse.csr_matrix, np.ndarray]:
    """Return the stiffness matrix (V, V), and each vertex's share (V,) of the surface area."""
    vertex_count = len(vertices)
    next_corners = np.roll(faces, 1, axis=1)
    previous_corners = np.roll(faces, -1, axis=1)
    next_edges = vertices[next_corners] - vertices[faces]
    previous_edges = vertices[previous_corners] - vertices[faces]
    double_areas = np.linalg.norm(np.cross(next_edges, previous_edges), axis=-1) + _MIN_AREA_M2
    half_cotangents = (next_edges * previous_edges).sum(-1) / double_areas / 2
    opposite_edges = (next_corners.ravel(), previous_corners.ravel())
    edge_weights = sparse.csr_matrix((half_cotangents.ravel(), opposite_edges), shape=(vertex_count, vertex_count))
    areas = np.bincount(faces.ravel(), double_areas.ravel() / 6, vertex_count) + _MIN_AREA_M2
    return csgraph.laplacian(edge_weights + edge_weights.T).tocsr(), areas


def compute_vertex_normals(vertices: np.ndarray, faces: np.ndarray) -> np.ndarray:
    """Return area-weighted unit normals (V, 3)."""
    a, b, c = vertices[faces.T]
    normals = np.full_like(vertices, 1e-9)  # non-zero, so that a vertex without faces also gets a unit normal
    np.add.at(normals, faces, np.cross(b - a, c - a)[:, None])
    return normalize_vectors(normals * 1e6)  # in square millimetres, well above the epsilon of normalize_vectors
