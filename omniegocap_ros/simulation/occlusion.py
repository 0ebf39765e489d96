"""Visibility of the wrists and ankles from head-mounted cameras, by ray casting against the wearer's mesh."""

import numpy as np

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.body_model import BETA_COUNT, BodyModel
from omniegocap_ros.fusion.rig import Camera
from omniegocap_ros.optional_imports import load_open3d

# As in "Bring Your Rear Cameras", a cue is visible if any ray within a 10-pixel square hits it.
_RAY_OFFSETS_PX = np.array([[0, 0], [-5, -5], [-5, 5], [5, -5], [5, 5]])
_SLOPE_TOLERANCE = 1e-3  # exceeds the rounding error of float32
_CUE_RADIUS_M = 0.08  # forearm and shin faces within this distance of a cue joint count as part of the hand or foot


class OcclusionChecker:
    """Tests cues for self-occlusion on posed meshes of one body model."""

    def __init__(self, body: BodyModel) -> None:
        self._open3d = load_open3d()
        self._faces = body.faces.astype(np.uint32)
        mean_betas = np.zeros(BETA_COUNT)
        first_vertices = body.faces[:, 0]
        face_positions = body.compute_rest_vertices(mean_betas)[first_vertices]
        cue_positions = body.compute_rest_joints(mean_betas)[sk.CUE_JOINTS]
        is_near_cue = np.linalg.norm(face_positions[:, None] - cue_positions, axis=-1) < _CUE_RADIUS_M
        face_joints = body.skinning_weights.argmax(1)[first_vertices]
        is_in_cue_subtree = sk.ANCESTOR_MATRIX[face_joints][:, sk.CUE_JOINTS] > 0
        self._is_cue_face = is_in_cue_subtree | is_near_cue  # (F, 4)

    def find_visible_cues(self, cameras: list[Camera], vertices: np.ndarray, cues: np.ndarray) -> np.ndarray:
        """Return a visibility mask (C, 4), for mesh `vertices` (V, 3) and joints `cues` (4, 3) in the head frame."""
        rays = []
        view_masks = []
        vertices = vertices.astype(np.float32)
        for camera in cameras:
            pixels, is_in_view = camera.project_points(cues)
            directions = camera.unproject_pixels(pixels[:, None] + _RAY_OFFSETS_PX)
            rays.append(np.concatenate([np.broadcast_to(camera.position, directions.shape), directions], -1))
            view_masks.append(is_in_view)
        bundles = np.array(rays, np.float32)
        is_visible = np.array(view_masks)
        # Building a scene of all the faces would take most of the time.
        face_indices = _select_faces_near_rays(vertices, self._faces, bundles[is_visible])
        if not len(face_indices):
            return np.zeros_like(is_visible)
        to_tensor = self._open3d.core.Tensor
        scene = self._open3d.t.geometry.RaycastingScene(nthreads=1)
        scene.add_triangles(to_tensor(vertices), to_tensor(self._faces[face_indices]))
        hit_faces = scene.cast_rays(to_tensor(bundles), nthreads=1)["primitive_ids"].numpy()
        has_hit = hit_faces < len(face_indices)
        hit_faces = face_indices[np.where(has_hit, hit_faces, 0)]
        hits_cue = has_hit & self._is_cue_face[hit_faces, np.arange(sk.CUE_COUNT)[:, None]]
        return is_visible & hits_cue.any(-1)


def _select_faces_near_rays(vertices: np.ndarray, faces: np.ndarray, bundles: np.ndarray) -> np.ndarray:
    """Return the indices of the `faces` (F, 3) that a ray of `bundles` (N, 5, 6) may hit.

    Four planes through its origin enclose each bundle. It misses a face whose vertices are all outside one of them.
    """
    origins = bundles[:, 0, :3, None]
    directions = bundles[..., 3:]
    axes = directions[:, :1]
    tangents = np.linalg.svd(axes)[2][:, 1:]
    tangents = np.concatenate([tangents, -tangents], 1)
    slopes = (directions @ tangents.swapaxes(1, 2) / (directions @ axes.swapaxes(1, 2))).max(1) + _SLOPE_TOLERANCE
    normals = tangents - slopes[..., None] * axes
    is_outside = vertices @ normals.reshape(-1, 3).T > (normals @ origins).ravel()
    outside_flags = is_outside.view(np.uint32)  # (V, N), with one byte for each plane
    first, second, third = (outside_flags.take(corners, 0) for corners in faces.T)
    return np.flatnonzero(~(first & second & third).all(1))
