"""Fusion of several cameras' keypoints into one set of cues, gated by the latest body estimate."""

from collections import deque
from typing import NamedTuple

import numpy as np

from omniegocap_ros.body.motion import Motion
from omniegocap_ros.body.skeleton import BASE_SPREAD_M, CUE_COUNT, CUE_JOINTS, MIRRORED_CUES
from omniegocap_ros.fusion.rig import Camera
from omniegocap_ros.geometry.triangulation import TriangulationResult, triangulate_rays
from omniegocap_ros.geometry.vectors import normalize_vectors
from omniegocap_ros.tracking.events import Detections, FusedCues

MIN_CONFIDENCE = 0.3
_MAX_PIXEL_OFFSET_RATIO = 0.6  # distance from the image centre, as a fraction of the image size

# Views are fused in batches, which contain at most one view from each camera.
CAMERA_TIMEOUT_S = 0.15  # a batch does not wait for a camera whose last view is older than this
_MAX_BATCH_SPAN_S = 0.05
_STAMP_TOLERANCE_S = 0.002

# Gating against the body prior. A normalised residual is a ray's angular error divided by the gate, so 1 is the limit.
BODY_TIMEOUT_S = 0.3
_GATE_MARGIN_M = 0.12  # the two margins allow for limb motion since the prior's stamp
_GATE_MARGIN_RAD = 0.08
_RESIDUAL_WITHOUT_PRIOR = 0.5  # passes the gate, except after `_NEW_KEYPOINT_PENALTY`
_MAX_SWAPPED_RESIDUAL = 0.6

# False positives rarely repeat, so a keypoint with no nearby ray in the recent batches has its residual multiplied.
_HISTORY_LENGTH = 3
_ASSOCIATION_ANGLE_RAD = 0.15
_NEW_KEYPOINT_PENALTY = 4.0

_OUTLIER_THRESHOLD_STD = 4.0  # limit on a ray's reprojection error after triangulation
_MAX_RANKING_RESIDUAL = 3  # limits the body prior's influence on which outlier is removed


class _BodyPrior(NamedTuple):
    stamp: float
    positions: np.ndarray  # (4, 3) the cue joints in the head frame
    radius95: np.ndarray  # (4,)


class KeypointFuser:
    """Batches the views of a rig's cameras, rejects outliers, and triangulates the cues in the head frame."""

    def __init__(self, cameras: list[Camera]) -> None:
        self.cameras = {camera.name: camera for camera in cameras}
        self.last_stamp_by_camera: dict[str, float] = {}
        self.rejected_count = 0
        self.swapped_count = 0
        self._origins = np.array([camera.position for camera in cameras])
        self._index_by_camera = {name: index for index, name in enumerate(self.cameras)}
        self._image_sizes = np.array([camera.image_size for camera in cameras])
        self._focal_lengths = np.array([camera.focal_length.mean() for camera in cameras])
        self._default_deviations = np.array([camera.deviation for camera in cameras])
        self._pending_views: dict[str, Detections] = {}
        self._ray_history: deque[np.ndarray] = deque([np.zeros((CUE_COUNT, len(cameras), 3))], maxlen=_HISTORY_LENGTH)
        self._last_fused_stamp = -np.inf
        self._body_prior: _BodyPrior | None = None

    def set_body_prior(self, motion: Motion) -> None:
        """Gate later keypoints against the last frame of `motion`, for up to `BODY_TIMEOUT_S`."""
        self._body_prior = _BodyPrior(
            stamp=motion.stamps[-1],
            positions=(motion.joints[-1, CUE_JOINTS] - motion.head_position[-1]) @ motion.head_rotation[-1],
            radius95=motion.radius95[-1, CUE_JOINTS],
        )

    def add_detections(self, view: Detections) -> FusedCues | None:
        """Buffer `view`. Return cues once every active camera has a pending view, or `view` starts the next batch."""
        if view.camera not in self.cameras:
            return None
        self.last_stamp_by_camera[view.camera] = view.stamp
        if -CAMERA_TIMEOUT_S < view.stamp - self._last_fused_stamp < _STAMP_TOLERANCE_S:
            return None  # its batch is already fused, and adding it to the next would offset all later batches
        starts_new_batch = view.camera in self._pending_views or any(
            abs(view.stamp - pending.stamp) > _MAX_BATCH_SPAN_S for pending in self._pending_views.values()
        )
        previous_cues = self._flush_pending_views() if starts_new_batch else None
        self._pending_views[view.camera] = view
        active_cameras = {
            name for name, stamp in self.last_stamp_by_camera.items() if abs(view.stamp - stamp) < CAMERA_TIMEOUT_S
        }
        if active_cameras.issubset(self._pending_views):
            return self._flush_pending_views()
        return previous_cues

    def fuse_views(self, views: list[Detections]) -> FusedCues:
        """Triangulate one batch of `views`. The result has their mean stamp."""
        stamp = float(np.mean([view.stamp for view in views]))
        rays, weights = self._unproject_views(views)
        rays, weights, residuals = self._match_body_prior(stamp, rays, weights)
        is_detected = weights > 0

        angle_to_history = np.linalg.norm(np.array(self._ray_history) - rays, axis=-1).min(0)
        self._ray_history.append(rays * is_detected[..., None])
        residuals = np.where(angle_to_history < _ASSOCIATION_ANGLE_RAD, residuals, _NEW_KEYPOINT_PENALTY * residuals)

        result, is_inlier = self._triangulate_inliers(rays, weights, residuals)
        self.rejected_count += int((is_detected & ~is_inlier).sum())
        return FusedCues(
            stamp=stamp,
            seen=is_inlier.any(1),
            position=result.position,
            spread=result.spread.clip(BASE_SPREAD_M),
            ray=result.ray,
        )

    def _flush_pending_views(self) -> FusedCues:
        views = list(self._pending_views.values())
        self._pending_views = {}
        self._last_fused_stamp = max(view.stamp for view in views)
        return self.fuse_views(views)

    def _unproject_views(self, views: list[Detections]) -> tuple[np.ndarray, np.ndarray]:
        """Return unit rays (4, C, 3) and weights (4, C) in 1/rad². A missing keypoint has weight 0."""
        rays = np.ones((CUE_COUNT, len(self.cameras), 3)) / 3**0.5
        weights = np.zeros((CUE_COUNT, len(self.cameras)))
        indices = [self._index_by_camera[view.camera] for view in views]
        pixels = np.array([view.pixels for view in views])
        confidence = np.array([view.confidence for view in views])
        deviation = np.array([view.deviation for view in views])
        image_sizes = self._image_sizes[indices, None]
        is_in_bounds = (np.abs(pixels - image_sizes / 2) < _MAX_PIXEL_OFFSET_RATIO * image_sizes).all(-1)
        is_valid = (confidence >= MIN_CONFIDENCE) & is_in_bounds
        pixel_std = np.where(deviation > 0, deviation, self._default_deviations[indices, None])
        angular_std = pixel_std / self._focal_lengths[indices, None]
        weights[:, indices] = np.where(is_valid, np.minimum(confidence, 1) / angular_std**2, 0).T
        for view, index, mask in zip(views, indices, is_valid, strict=True):
            if mask.any():
                rays[mask, index] = self.cameras[view.camera].unproject_pixels(view.pixels[mask])
        return rays, weights

    def _match_body_prior(
        self, stamp: float, rays: np.ndarray, weights: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Return `rays` and `weights` with left-right swaps corrected, and each ray's normalised residual (4, C)."""
        prior = self._body_prior
        if prior is None or abs(stamp - prior.stamp) > BODY_TIMEOUT_S:
            return rays, weights, np.full_like(weights, _RESIDUAL_WITHOUT_PRIOR)
        displacements = prior.positions[:, None] - self._origins
        expected_rays = normalize_vectors(displacements)
        gate = (prior.radius95[:, None] + _GATE_MARGIN_M) / np.linalg.norm(displacements, axis=-1) + _GATE_MARGIN_RAD
        residuals = np.linalg.norm(expected_rays - rays, axis=-1) / gate
        swapped_rays = rays[MIRRORED_CUES]
        swapped_residuals = np.linalg.norm(expected_rays - swapped_rays, axis=-1) / gate

        # Swap a pair if either keypoint fails the gate, and every detected keypoint matches the opposite side.
        is_detected = weights > 0
        fails_gate = is_detected & (residuals > 1)
        allows_swap = ~is_detected[MIRRORED_CUES] | (swapped_residuals < _MAX_SWAPPED_RESIDUAL)
        is_swapped = (fails_gate | fails_gate[MIRRORED_CUES]) & allows_swap & allows_swap[MIRRORED_CUES]
        self.swapped_count += int(is_swapped.sum()) // 2
        return (
            np.where(is_swapped[..., None], rays[MIRRORED_CUES], rays),
            np.where(is_swapped, weights[MIRRORED_CUES], weights),
            np.where(is_swapped, swapped_residuals, residuals),
        )

    def _triangulate_inliers(
        self, rays: np.ndarray, weights: np.ndarray, residuals: np.ndarray
    ) -> tuple[TriangulationResult, np.ndarray]:
        """Triangulate, removing each cue's worst outlier per iteration. Return the result and the inliers (4, C)."""
        is_detected = weights > 0
        passes_gate = is_detected & (residuals < 1)
        # If no ray of a cue passes the gate, two or more mutually consistent rays override the body prior.
        needs_consensus = ~passes_gate.any(1)
        is_inlier = np.where(needs_consensus[:, None], is_detected, passes_gate)
        for _ in range(len(self.cameras)):
            is_inlier[needs_consensus & (is_inlier.sum(1) < 2)] = False
            result = triangulate_rays(self._origins, rays, weights * is_inlier)
            reprojected_rays = normalize_vectors(result.position[:, None] - self._origins)
            errors = np.linalg.norm(reprojected_rays - rays, axis=-1) * weights**0.5 * is_inlier
            inconsistent_cues = np.flatnonzero(errors.max(1) > _OUTLIER_THRESHOLD_STD)
            if not inconsistent_cues.size:
                break
            # Two inconsistent rays have equal errors, so the residual against the body prior breaks the tie.
            outlier_scores = errors * (1 + residuals.clip(max=_MAX_RANKING_RESIDUAL))
            is_inlier[inconsistent_cues, outlier_scores[inconsistent_cues].argmax(1)] = False
        return result, is_inlier
