"""Simulation of a head-worn device's observations of ground-truth motion."""

from dataclasses import dataclass, field, fields

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import interpolate

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.skeleton import BASE_SPREAD_M
from omniegocap_ros.geometry.rotations import from_rotvec, rotate_vectors
from omniegocap_ros.geometry.triangulation import TriangulationResult, triangulate_rays
from omniegocap_ros.geometry.vectors import normalize_vectors
from omniegocap_ros.model.features import Observations
from omniegocap_ros.simulation.ground_truth import GroundTruthBatch
from omniegocap_ros.tracking.frames import SPREAD_GROWTH_M_PER_S

NO_VIEW_CAMERA = (1e-3, 1e-3, 9.0, 9.0, 2.0)
FULL_VIEW_CAMERA = (9.0, 9.0, 0.0, 0.0, 2.0)
# The supplement's short and long dropouts: the maximum fraction of frames, then the mean, standard deviation and
# minimum of the length in frames.
_DROPOUT_MODES = ((0.1, 2.0, 1.0, 1), (0.2, 28.0, 25.0, 5))
_KEYPOINT_OUTLIER_PROBABILITY = 0.005
_KEYPOINT_OUTLIER_SCALE = 6


@dataclass
class SensorModel:
    """One simulated device. Lengths are in metres and angles in radians. Errors are constant, except for jitter."""

    camera: tuple[float, ...]  # the paper's Eq. 5: half-angles x and y, centre x and y, exponent
    has_dropouts: bool = True  # whether cues have random dropouts
    available: tuple[bool, ...] = (True, True, False, False)  # per cue: whether the device tracks it
    oriented: tuple[bool, ...] = (True, True, True, True)  # per cue: whether it has a rotation
    cue_offset_std: float = 0.005
    cue_rotation_std: float = np.radians(1)
    cue_jitter_std: np.ndarray = field(default_factory=lambda: np.zeros(sk.CUE_COUNT))
    cue_period_frames: int = 1
    cue_latency_s: float = 0.0
    # Per cue, on its own axes: a controller with a wrong preset, or a tracker that is strapped beside the ankle.
    tracker_offset_std: np.ndarray = field(default_factory=lambda: np.zeros(sk.CUE_COUNT))
    mount_rotation_std: np.ndarray = field(default_factory=lambda: np.zeros(3))  # roll, pitch, yaw
    head_offset_std: float = 0.0
    head_jitter_std: float = 0.0
    floor_error_std: float = 0.0
    wrist_bend_std: float = 0.0
    body_camera_count: int = 0  # if above 0, cues are triangulated from this many cameras that face the body

    def add_rig_errors(self, rng: np.random.Generator, scale: float = 1.0) -> "SensorModel":
        """Add the errors of a real rig, times `scale`, in place. At 1 they are the benchmark's rough setting."""
        self.mount_rotation_std = scale * np.radians([3, 6, 3])
        self.head_offset_std = scale * 0.02
        self.floor_error_std = scale * 0.015
        self.wrist_bend_std = scale * np.radians(rng.uniform(10, 20))
        self.cue_jitter_std = np.full(sk.CUE_COUNT, scale * 0.005)
        return self


def sample_camera(rng: np.random.Generator, either_tilt_bound: bool = False) -> tuple[float, ...]:
    """Sample a camera by the supplement's Eq. 1 and 2.

    The authors' code bounds the tilt in the opposite direction; `either_tilt_bound` accepts the union of both.
    """
    while True:
        half_angle_x, half_angle_y, centre_x, tilt, exponent = rng.uniform(
            [0.35, 0.35, -0.15, 0, 2], [2.15, 1.35, 0.15, 1.5, 10]
        )
        tilt_margin = 1.1 * (half_angle_y - 0.35)
        is_tilt_valid = tilt <= 0.4 + tilt_margin or (either_tilt_bound and tilt <= 1.5 - tilt_margin)
        if 0.4 <= half_angle_y / half_angle_x <= 1.1 and is_tilt_valid:
            return half_angle_x, half_angle_y, centre_x, tilt, exponent


def sample_dropout_mask(rng: np.random.Generator, frame_count: int) -> np.ndarray:
    """Return a mask (T,) of the frames in which one cue drops out, by the supplement's Eq. 3."""
    is_dropped = np.zeros(frame_count, bool)
    for max_fraction, mean_length, length_std, min_length in _DROPOUT_MODES:
        log_variance = np.log1p((length_std / mean_length) ** 2)
        dropout_count = rng.poisson(frame_count * rng.uniform(0, max_fraction) / mean_length)
        lengths = rng.lognormal(np.log(mean_length) - log_variance / 2, log_variance**0.5, dropout_count)
        for start, length in zip(rng.integers(frame_count, size=dropout_count), lengths, strict=True):
            is_dropped[start : start + max(round(length), min_length)] = True
    return is_dropped


def is_in_view(points: Tensor, camera: Tensor) -> Tensor:
    """Evaluate the paper's Eq. 5 for points (B, T, N, 3) in the head's frame and cameras (B, 5)."""
    forward, left, up = points.unbind(-1)
    half_angle_x, half_angle_y, centre_x, tilt, exponent = camera.T[..., None, None]
    yaw = torch.atan2(left, forward)
    pitch = torch.atan2(-up, torch.hypot(left, forward))
    return ((yaw - centre_x) / half_angle_x).abs() ** exponent + ((pitch - tilt) / half_angle_y).abs() ** exponent <= 1


def simulate_observations(
    truth: GroundTruthBatch, sensors: list[SensorModel], rng: np.random.Generator
) -> tuple[Observations, GroundTruthBatch]:
    """Return each sequence's observations, and the ground truth with the same wrist bend and floor error.

    The benchmark's inputs depend on the order of the random draws.
    """
    sequence_count, frame_count = truth.segment.shape
    to_tensor = truth.joints.new_tensor
    parameters = {
        sensor_field.name: to_tensor(np.array([getattr(sensor, sensor_field.name) for sensor in sensors], float))
        for sensor_field in fields(SensorModel)
    }

    def sample_normal(*shape: int) -> Tensor:
        return to_tensor(rng.standard_normal((sequence_count, *shape)))

    def sample_error(std_name: str, *shape: int) -> Tensor:
        return sample_normal(*shape) * parameters[std_name].reshape(sequence_count, *[1] * len(shape))

    # The wrists bend by a constant plus a drift with one knot per second.
    bend_knots = sample_error("wrist_bend_std", 6, frame_count // sk.FPS + 2) + sample_error("wrist_bend_std", 6, 1)
    wrist_bend = interpolate(bend_knots, frame_count, mode="linear", align_corners=True).mT / 2**0.5
    rotations = truth.rotations.clone()
    rotations[:, :, sk.WRISTS] @= from_rotvec(wrist_bend.unflatten(-1, (2, 3)))

    floor_error = sample_error("floor_error_std", 1, 3) * to_tensor([0, 0, 1])
    head_offset = rotate_vectors(rotations[:, :, sk.HEAD], sample_error("head_offset_std", 1, 3))
    head = truth.joints[:, :, sk.HEAD] + head_offset + floor_error
    mount_error = sample_normal(1, 3) * parameters["mount_rotation_std"][:, None]
    R_head = rotations[:, :, sk.HEAD] @ from_rotvec(mount_error + 2 * sample_error("head_jitter_std", frame_count, 3))

    cue_rotation_error = from_rotvec(sample_error("cue_rotation_std", 1, sk.CUE_COUNT, 3))
    R_cue = rotations[:, :, sk.CUE_JOINTS] @ to_tensor(sk.R_JOINT_CUE) @ cue_rotation_error
    cue_joints = truth.joints[:, :, sk.CUE_JOINTS]
    if parameters["tracker_offset_std"].any():
        tracker_offsets = sample_normal(1, sk.CUE_COUNT, 3) * parameters["tracker_offset_std"][:, None, :, None]
        cue_joints = cue_joints + rotate_vectors(R_cue, tracker_offsets)
    if parameters["cue_latency_s"].any():
        cue_joints, R_cue = _delay_cues(cue_joints, R_cue, truth.segment, parameters["cue_latency_s"])
    cue_offsets = cue_joints + (floor_error - head)[:, :, None]

    seen = is_in_view(cue_offsets @ R_head, parameters["camera"])
    seen[..., 2:] = True  # ankles come from trackers or other cameras
    is_dropped = [
        [sample_dropout_mask(rng, frame_count) & sensor.has_dropouts for _ in range(sk.CUE_COUNT)] for sensor in sensors
    ]
    seen &= ~torch.tensor(np.array(is_dropped)).mT & parameters["available"].bool()[:, None]
    jitter_std = parameters["cue_jitter_std"][:, None]
    cue_offsets = cue_offsets + sample_error("cue_offset_std", 1, sk.CUE_COUNT, 3) @ R_head.mT
    cue_offsets = cue_offsets + sample_normal(frame_count, sk.CUE_COUNT, 3) * jitter_std[..., None]

    # Between the samples of a slow tracker, the last one is held relative to the head.
    frame_indices = torch.arange(frame_count)
    age_frames = frame_indices % parameters["cue_period_frames"].long()[:, None]
    last_sample_index = (torch.arange(sequence_count)[:, None], frame_indices - age_frames)
    spread = (2 * jitter_std).clamp(min=BASE_SPREAD_M) + SPREAD_GROWTH_M_PER_S / sk.FPS * age_frames[..., None]
    seen = seen[last_sample_index]
    cue_offsets = cue_offsets[last_sample_index]
    oriented = seen & parameters["oriented"].bool()[:, None]
    ray = torch.zeros_like(cue_offsets)

    for index in np.flatnonzero([sensor.body_camera_count for sensor in sensors]):
        joints = truth.joints[index]
        pelvis_frame_cues = (joints[:, sk.CUE_JOINTS] - joints[:, [sk.PELVIS]]) @ rotations[index, :, sk.PELVIS]
        points = (cue_offsets[index] @ R_head[index]).numpy()
        is_detected, triangulation = _simulate_body_cameras(
            points, pelvis_frame_cues[..., 0].numpy(), sensors[index].body_camera_count, rng
        )
        cue_offsets[index] = to_tensor(triangulation.position) @ R_head[index].mT
        ray[index] = to_tensor(triangulation.ray) @ R_head[index].mT
        spread[index] = to_tensor(triangulation.spread).clamp(min=BASE_SPREAD_M)
        seen[index] = torch.from_numpy(is_detected)
        oriented[index] = False

    observations = Observations(
        head_position=head + sample_error("head_jitter_std", frame_count, 3),
        head_rotation=R_head,
        cue_position=head[:, :, None] + cue_offsets,
        cue_rotation=R_cue[last_sample_index],
        seen=seen,
        oriented=oriented,
        spread=spread,
        ray=ray,
        segment=truth.segment,
        floor_z=torch.zeros_like(head[..., 0]),
        floor_known=torch.ones_like(truth.segment, dtype=torch.bool),
    )
    return observations, truth._replace(rotations=rotations, joints=truth.joints + floor_error[:, :, None])


def _delay_cues(positions: Tensor, rotations: Tensor, segment: Tensor, latency_s: Tensor) -> tuple[Tensor, Tensor]:
    """Delay positions (B, T, 4, 3) and rotations (B, T, 4, 3, 3) by `latency_s` (B,), within each segment."""
    segment_start = torch.searchsorted(segment, segment)
    frame_indices = (torch.arange(segment.shape[1]) - sk.FPS * latency_s[:, None]).maximum(segment_start)
    sequence_indices = torch.arange(len(segment))[:, None]
    floor_positions = positions[sequence_indices, frame_indices.floor().long()]
    ceiling_positions = positions[sequence_indices, frame_indices.ceil().long()]
    return floor_positions.lerp(ceiling_positions, frame_indices.frac()[..., None, None]), rotations[
        sequence_indices, frame_indices.round().long()
    ]


def _simulate_body_cameras(
    points: np.ndarray, forward_of_pelvis: np.ndarray, camera_count: int, rng: np.random.Generator
) -> tuple[np.ndarray, TriangulationResult]:
    """Triangulate cues (T, 4, 3) in the head's frame with a random rig; also return which were detected, (T, 4).

    The trunk occludes cues on its far side, according to their distance `forward_of_pelvis` (T, 4).
    """
    front, rear, side, up = rng.uniform([0.08, -0.22, 0.03, 0], [0.18, -0.1, 0.16, 0.14])
    origins = np.array([[front, side, up], [front, -side, up], [rear, side, up], [rear, -side, up]])[:camera_count]
    ankle_occlusion = np.array([[0], [0], [1], [1]]) * rng.uniform(0.05, 0.35)
    occlusion_distance = rng.uniform(-0.35, 0.1, (sk.CUE_COUNT, camera_count)) + ankle_occlusion
    is_unoccluded = forward_of_pelvis[..., None] * np.sign(origins[:, 0]) > occlusion_distance
    is_dropped = np.array([[sample_dropout_mask(rng, len(points)) for _ in origins] for _ in range(sk.CUE_COUNT)])
    is_detected = (
        is_unoccluded & ~is_dropped.transpose(2, 0, 1) & (rng.random(is_unoccluded.shape) > rng.uniform(0, 0.15))
    )

    angle_std = rng.uniform(0.005, 0.025)
    errors = angle_std * rng.standard_normal((*is_detected.shape, 3))
    errors[rng.random(is_detected.shape) < _KEYPOINT_OUTLIER_PROBABILITY] *= _KEYPOINT_OUTLIER_SCALE
    directions = normalize_vectors(normalize_vectors(points[:, :, None] - origins) + errors)
    return is_detected.any(-1), triangulate_rays(origins, directions, is_detected / angle_std**2)
