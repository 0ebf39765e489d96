"""Aligns the wearer's world with the robot's frame from wrist positions at known reference points."""

import math
from collections import deque
from dataclasses import replace

import numpy as np
from scipy.spatial import KDTree
from scipy.spatial.transform import Rotation

from omniegocap_ros.body.motion import Motion
from omniegocap_ros.body.skeleton import FPS, WRISTS
from omniegocap_ros.errors import InputError
from omniegocap_ros.parameter_names import format_parameter, format_parameter_value
from omniegocap_ros.planning.alignment import RobotAlignment
from omniegocap_ros.planning.jump_detection import detect_world_jump
from omniegocap_ros.status import StatusCode

MIN_POINT_COUNT = 3
MIN_SPREAD_M = 0.25  # horizontal RMS distance of the reference points from their centroid
MAX_RESIDUAL_M = 0.1
MIN_ASYMMETRY_M = 1.2 * MAX_RESIDUAL_M  # between the reference points and any rotated copy of them
# Every rotational symmetry includes an angle from 120 to 240 degrees. The margin covers approximate symmetries.
SYMMETRY_ANGLES_DEG = range(110, 251)
TOUCH_DURATION_S = 0.5
TOUCH_FRAME_COUNT = int(TOUCH_DURATION_S * FPS)
_MIN_INTERVAL_S = 0.9 / FPS  # between buffered frames
MAX_WRIST_DISPLACEMENT_M = 0.03  # along each axis, during a touch
MAX_MOTION_AGE_S = 0.5


class TouchAligner:
    """Records one wrist position for each reference point, in order, and then fits the alignment.

    A discontinuity of the tracker's world discards the touches and the alignment. Times are seconds on any one
    monotonic clock. `service_name` appears only in instructions to the user.
    """

    def __init__(self, reference_points: np.ndarray, hand: str, service_name: str) -> None:
        validate_touch_points(reference_points)
        self._reference_points = reference_points
        self._hand = hand
        self._service_name = service_name
        self._recent_motions: deque[Motion] = deque(maxlen=TOUCH_FRAME_COUNT)
        self._last_motion_time = -math.inf
        self._touched_points: list[np.ndarray] = []
        self._alignment: RobotAlignment | None = None
        self._reset_reason = ""

    def add_motion(self, motion: Motion, now: float) -> None:
        """Buffer a motion of one frame, received at `now`. A rate above 30 Hz is decimated."""
        if self._recent_motions and 0 < motion.stamps[0] - self._recent_motions[-1].stamps[0] < _MIN_INTERVAL_S:
            return
        if discontinuity := detect_world_jump(self._recent_motions, motion):
            if self._alignment or self._touched_points:
                self._alignment = None
                self._touched_points = []
                self._reset_reason = f"{discontinuity.value} Earlier touches were discarded."
            self._recent_motions.clear()
        self._recent_motions.append(motion)
        self._last_motion_time = now

    def get_alignment(self) -> RobotAlignment:
        """Return the fitted alignment, or raise `InputError` with the instruction for the next touch."""
        if self._alignment is None:
            message = f"{self._reset_reason} {self._describe_next_touch()}".strip()
            raise InputError(message, StatusCode.TOUCH_REQUIRED)
        return self._alignment

    def record_touch(self, now: float) -> str:
        """Record the wrist at the next reference point, and return a progress message.

        A touch after the last point starts a new sequence. Raises `InputError` if the touch or the fit is rejected.
        """
        wrist_position = self._measure_wrist_position(now)
        self._alignment = None
        self._reset_reason = ""
        self._touched_points.append(wrist_position)
        if len(self._touched_points) < len(self._reference_points):
            return f"Point {len(self._touched_points)} was recorded. {self._describe_next_touch()}"
        touched_points = np.array(self._touched_points)
        self._touched_points = []
        self._alignment = fit_touch_alignment(touched_points, self._reference_points)
        return f"Aligned, with a residual of {1000 * self._alignment.residual:.0f} mm."

    def _measure_wrist_position(self, now: float) -> np.ndarray:
        side = ("left", "right").index(self._hand)
        positions = np.array(
            [motion.joints[0, WRISTS[side]] for motion in self._recent_motions if motion.observed[0, side]]
        )
        is_observed = now - self._last_motion_time <= MAX_MOTION_AGE_S and len(positions) == TOUCH_FRAME_COUNT
        if not is_observed or np.ptp(positions, axis=0).max() > MAX_WRIST_DISPLACEMENT_M:
            raise InputError(
                f"The wrist must be seen, and move at most {MAX_WRIST_DISPLACEMENT_M} m, for {TOUCH_DURATION_S} s. "
                f"{self._describe_next_touch()}",
                StatusCode.TOUCH_REQUIRED,
            )
        return positions.mean(0)

    def _describe_next_touch(self) -> str:
        index = len(self._touched_points)
        return (
            f"Hold the {self._hand} wrist on point {index + 1} of {len(self._reference_points)}, "
            f"{self._reference_points[index].tolist()}, in the tracker's view, and call {self._service_name}."
        )


def validate_touch_points(reference_points: np.ndarray) -> None:
    """Raise `InputError` unless the points (N, 3) determine a unique yaw angle."""
    parameter = format_parameter_value("touch_points", reference_points.tolist())
    if len(reference_points) < MIN_POINT_COUNT or _compute_horizontal_spread(reference_points) < MIN_SPREAD_M:
        raise InputError(
            f"{parameter} must have at least {MIN_POINT_COUNT} points, "
            f"with a horizontal RMS distance of at least {MIN_SPREAD_M} m from their centroid."
        )
    centred_points = reference_points - reference_points.mean(0)
    yaw_rotations = Rotation.from_rotvec(np.outer(np.radians(SYMMETRY_ANGLES_DEG), [0, 0, 1]))
    distances, _ = KDTree(centred_points).query(centred_points @ yaw_rotations.as_matrix())
    if distances.max(1).min() < MIN_ASYMMETRY_M:
        raise InputError(
            f"{parameter} is rotationally symmetric within {MIN_ASYMMETRY_M:g} m, so touches in a wrong order would "
            "also fit. Move or remove a point: three corners of a rectangle are valid, but four are not."
        )


def fit_touch_alignment(touched_points: np.ndarray, reference_points: np.ndarray) -> RobotAlignment:
    """Fit the yaw and translation that map `touched_points` to `reference_points`, both (N, 3) and z up.

    The residual is the largest point error. Raises `InputError` if it exceeds `MAX_RESIDUAL_M`.
    """
    validate_touch_points(reference_points)
    # With centred xy coordinates as complex numbers, the least-squares yaw is the phase of their inner product.
    yaw = np.angle(np.vdot(_to_centred_complex(touched_points), _to_centred_complex(reference_points)))
    R_robot_world = Rotation.from_rotvec([0, 0, yaw]).as_matrix()
    centroid = touched_points.mean(0)
    alignment = RobotAlignment(
        R_robot_world=R_robot_world,
        translation=reference_points.mean(0) - R_robot_world @ centroid,
        touch_centroid=centroid,
        touch_spread=_compute_horizontal_spread(reference_points),
    )
    errors = np.linalg.norm(alignment.transform_points(touched_points) - reference_points, axis=1)
    if errors.max() > MAX_RESIDUAL_M:
        raise InputError(
            f"The residual of point {errors.argmax() + 1} is {errors.max():.2f} m, and the limit is "
            f"{MAX_RESIDUAL_M} m. Check {format_parameter('touch_points')}, and touch the points again in order.",
            StatusCode.TOUCH_REQUIRED,
        )
    return replace(alignment, residual=float(errors.max()))


def _compute_horizontal_spread(points: np.ndarray) -> float:
    return float(np.sqrt(points[:, :2].var(0).sum()))


def _to_centred_complex(points: np.ndarray) -> np.ndarray:
    centred_points = points - points.mean(0)
    return centred_points[:, 0] + 1j * centred_points[:, 1]
