"""Runs a solver together with ground tracking, which selects its floor and reads its feet."""

from collections.abc import Callable
from functools import cache

import numpy as np

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.body_model import load_open_body
from omniegocap_ros.calibration.calibration import Calibration
from omniegocap_ros.calibration.gait import GaitDetector
from omniegocap_ros.calibration.ground.arm_reach import measure_reach
from omniegocap_ros.calibration.ground.state import GroundState, HeadSample
from omniegocap_ros.calibration.ground.tracker import GroundTracker
from omniegocap_ros.calibration.ground_smoothing import GroundTrack, Soles, track_ground
from omniegocap_ros.calibration.stance_detection import compute_standing_head_height
from omniegocap_ros.reconstruction.pose_estimates import PoseEstimates
from omniegocap_ros.tracking.frames import CalibratedFrames

_JOINT_CLEARANCE_M = 0.05  # of a joint other than an ankle or toe that rests on the ground

Solver = Callable[[CalibratedFrames], PoseEstimates]


def measure_soles(poses: PoseEstimates) -> Soles:
    """Return the lowest point of the body's surface in each frame."""
    return Soles(z=(poses.joints[..., 2] - _get_joint_clearances()).min(1), contact=poses.contacts.max(1))


@cache
def _get_joint_clearances() -> np.ndarray:
    clearances = np.full(sk.JOINT_COUNT, _JOINT_CLEARANCE_M)
    clearances[sk.FEET] = load_open_body().skeleton_basis[0, -len(sk.FEET) :]
    return clearances


def solve_on_ground(
    frames: CalibratedFrames, calibration: Calibration, solver: Solver
) -> tuple[PoseEstimates, GroundTrack]:
    """Solve a whole recording. Unless the wearer stays on a known floor, a first pass is made with no floor."""
    first_pass = cache(lambda: solver(frames._replace(floor_known=np.zeros(len(frames.stamps), bool))))
    track = track_ground(frames, calibration, lambda: measure_soles(first_pass()))
    level_frames = track.apply_levels(frames)
    return solver(level_frames) if level_frames.floor_known.any() else first_pass(), track


class LiveGroundSolver:
    """Solves one frame at a time."""

    def __init__(self, calibration: Calibration) -> None:
        self._has_floor = calibration.method != "feet"
        self._gait_detector = GaitDetector()
        self._tracker = GroundTracker(
            floor_z=0.0 if self._has_floor else None,
            is_measured=calibration.is_floor_measured,
            starts_on_floor=calibration.is_floor_measured,
            standing_height=compute_standing_head_height(calibration.height) if calibration.height else None,
        )

    def get_floor_z(self, ground: GroundState) -> float:
        """Return the floor to report with `ground`. One from an unconfirmed stance is too low if the wearer sat."""
        if self._tracker.is_floor_confirmed:
            return 0.0
        return max(0.0, ground.z) if self._has_floor else ground.z

    def solve_frame(self, frame: CalibratedFrames, solver: Solver) -> tuple[PoseEstimates, GroundState]:
        """Return the estimate of `solver` for the next `frame` (1, ...), and the ground under it."""
        up_z = frame.head_rotation.item(0, 2, 2)
        head = frame.head_position[0].tolist(), up_z, frame.segment.item(), frame.jumped.item()
        locomotion = self._gait_detector.add_frame(*head)
        level_z = self._tracker.select_level(HeadSample(*head, locomotion, measure_reach(frame).item()))
        if level_z is not None:
            poses = solver(frame._replace(floor_z=np.array([level_z])) if level_z else frame)
            return poses, self._tracker.update_ground(level_z, 1.0)
        poses = solver(frame._replace(floor_known=np.zeros(1, bool)))
        soles = measure_soles(poses)
        return poses, self._tracker.update_ground(float(soles.z[0]), float(soles.contact[0]))
