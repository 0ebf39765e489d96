"""A simulated camera rig: keypoint projection, detector errors, and fusion in a loop with the live solver."""

import zlib
from dataclasses import dataclass, replace

import numpy as np

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.body_model import load_open_body
from omniegocap_ros.evaluation.cases import EvaluationCase
from omniegocap_ros.evaluation.config import EvaluationConfig
from omniegocap_ros.evaluation.occupancy_metrics import compute_true_vertices
from omniegocap_ros.fusion.fuser import KeypointFuser
from omniegocap_ros.fusion.rig import Camera
from omniegocap_ros.reconstruction.live.solver import LiveSolver
from omniegocap_ros.reconstruction.motion_builder import build_motion
from omniegocap_ros.reconstruction.pose_estimates import PoseEstimates
from omniegocap_ros.simulation.occlusion import OcclusionChecker
from omniegocap_ros.tracking.events import Detections
from omniegocap_ros.tracking.frames import CalibratedFrames

_OCCLUSION_STRIDE_FRAMES = 3  # ray casting is slow, so one result applies to this many frames
_MESH_BATCH_FRAMES = 32  # bounds the memory of posed meshes


@dataclass(frozen=True)
class RigKeypoints:
    """The keypoints of the four cues in T frames of C cameras."""

    pixels: np.ndarray  # (T, C, 4, 2)
    detected: np.ndarray  # (T, C, 4) bool


def project_true_keypoints(
    case: EvaluationCase, cameras: list[Camera], occlusion_checker: OcclusionChecker
) -> RigKeypoints:
    """Return the output of an ideal detector, which reports every cue that is in the image and not occluded."""
    head_positions = case.frames.head_position[:, None]
    R_world_head = case.frames.head_rotation
    cues_in_head = (case.truth.joints[:, sk.CUE_JOINTS] - head_positions) @ R_world_head
    frame_count = len(cues_in_head)

    stride_starts = np.arange(0, frame_count, _OCCLUSION_STRIDE_FRAMES)
    stride_centers = np.minimum(stride_starts + _OCCLUSION_STRIDE_FRAMES // 2, frame_count - 1)
    stride_visibility = []
    for frame_indices in np.array_split(stride_centers, len(stride_centers) // _MESH_BATCH_FRAMES + 1):
        for index, vertices in zip(frame_indices, compute_true_vertices(case, frame_indices), strict=True):
            vertices_in_head = (vertices - head_positions[index]) @ R_world_head[index]
            stride_visibility.append(
                occlusion_checker.find_visible_cues(cameras, vertices_in_head, cues_in_head[index])
            )
    unoccluded = np.repeat(stride_visibility, _OCCLUSION_STRIDE_FRAMES, axis=0)[:frame_count]

    pixels, in_image = zip(*(camera.project_points(cues_in_head) for camera in cameras), strict=True)
    return RigKeypoints(pixels=np.stack(pixels, axis=1), detected=np.stack(in_image, axis=1) & unoccluded)


def simulate_detector(
    true_keypoints: RigKeypoints, cameras: list[Camera], config: EvaluationConfig, clip_name: str
) -> RigKeypoints:
    """Add the pixel noise, false negatives, false positives and camera failure of `config`, seeded by `clip_name`."""
    rng = np.random.default_rng(zlib.crc32(clip_name.encode()))
    shape = true_keypoints.detected.shape
    noisy_pixels = true_keypoints.pixels + config.pixel_noise * rng.standard_normal((*shape, 2))
    true_positives = true_keypoints.detected & (rng.random(shape) >= config.misses)
    false_positives = rng.random(shape) < config.false_detections
    random_pixels = rng.random((*shape, 2)) * np.array([camera.image_size for camera in cameras])[:, None]

    detected = true_positives | false_positives
    failed_cameras = [camera.name == config.dead_camera for camera in cameras]
    detected[len(detected) // 2 :, failed_cameras] = False
    return RigKeypoints(pixels=np.where(false_positives[..., None], random_pixels, noisy_pixels), detected=detected)


def solve_with_fusion(
    case: EvaluationCase, keypoints: RigKeypoints, cameras: list[Camera], solver: LiveSolver, pixel_deviation: float
) -> tuple[EvaluationCase, PoseEstimates]:
    """Alternate fusion and the live step, as `LivePipeline` does. Return `case` with the fused cues, and the poses."""
    frames = CalibratedFrames._make(values.copy() for values in case.frames)
    frames.oriented.fill(False)
    fuser = KeypointFuser(cameras)
    solver.reset()
    frame_estimates = []
    for frame_index, stamp in enumerate(frames.stamps):
        views = [
            Detections(
                camera=camera.name,
                stamp=stamp,
                pixels=keypoints.pixels[frame_index, camera_index],
                confidence=keypoints.detected[frame_index, camera_index].astype(float),
                deviation=np.full(sk.CUE_COUNT, pixel_deviation),
            )
            for camera_index, camera in enumerate(cameras)
        ]
        cues = fuser.fuse_views(views)
        R_world_head = frames.head_rotation[frame_index]
        frames.seen[frame_index] = cues.seen
        frames.spread[frame_index] = cues.spread
        frames.ray[frame_index] = cues.ray @ R_world_head.T
        frames.cue_position[frame_index] = frames.head_position[frame_index] + cues.position @ R_world_head.T

        frame = frames.select_frames(slice(frame_index, frame_index + 1))
        poses = solver.step(frame)
        fuser.set_body_prior(build_motion(frame, poses, load_open_body()))
        frame_estimates.append(poses)
    return replace(case, frames=frames), PoseEstimates.concatenate(frame_estimates)
