"""Assembles a `Motion` from the solver's input and output."""

from collections.abc import Sequence

import numpy as np

from omniegocap_ros.body.body_model import BodyModel
from omniegocap_ros.body.motion import Motion
from omniegocap_ros.calibration.calibration import Calibration
from omniegocap_ros.calibration.ground.state import GroundState
from omniegocap_ros.calibration.ground_smoothing import GroundTrack
from omniegocap_ros.calibration.mount.corrections import Corrections, remove_tilt_correction
from omniegocap_ros.calibration.mount.margins import compute_mount_margins
from omniegocap_ros.calibration.radius_margins import (
    compute_floor_margins,
    compute_floor_spread_growth,
    compute_setup_margins,
)
from omniegocap_ros.calibration.setup.scorer import SetupAssessment
from omniegocap_ros.reconstruction.pose_estimates import PoseEstimates
from omniegocap_ros.tracking.frames import CalibratedFrames


def add_radius_margins(
    frames: CalibratedFrames,
    poses: PoseEstimates,
    calibration: Calibration,
    setup: SetupAssessment,
    ground_states: Sequence[GroundState],
    corrections: Corrections | None = None,
) -> PoseEstimates:
    """Return `poses` with radii that cover the uncertainty in `corrections`, `ground_states` and `setup`."""
    if corrections and any(0 < correction.radius95 < np.inf for correction in corrections.values()):
        poses = poses.enlarge_radii(compute_mount_margins(corrections, frames.seen, poses.radius95))
    if any(state.floor_spread_m for state in ground_states):
        growth = compute_floor_spread_growth(ground_states, frames, poses.radius95)
        # This is an error distribution like the network's, so it is not part of `radius_margin`.
        poses = poses.enlarge_radii(growth)._replace(radius_margin=poses.radius_margin)
    if any(state.is_floor_uncertain for state in ground_states):
        poses = poses.enlarge_radii(compute_floor_margins(ground_states, frames, poses.joints, poses.radius95))
    if setup.alternatives:
        frames = remove_tilt_correction(frames, corrections or {})
        poses = poses.enlarge_radii(compute_setup_margins(setup, calibration, frames, poses.joints, poses.radius95))
    return poses


def build_motion(
    frames: CalibratedFrames,
    poses: PoseEstimates,
    body: BodyModel,
    calibration: Calibration | None = None,
    ground: GroundTrack | None = None,
) -> Motion:
    """Return the motion in the output world. With no `calibration`, that is the frames' world, with its floor at 0.

    With no `ground`, the wearer stays on the floor.
    """
    floor = calibration.floor if calibration else 0.0
    floor_offset = np.array([0, 0, floor])
    ground_z = np.array([state.z for state in ground.states]) if ground else np.zeros(len(frames.stamps))
    return Motion(
        stamps=frames.stamps,
        segment=frames.segment,
        observed=frames.seen,
        head_position=frames.head_position + floor_offset,
        head_rotation=frames.head_rotation,
        rotations=poses.rotations,
        joints=poses.joints + floor_offset,
        radius95=poses.radius95,
        radius_margin=poses.radius_margin,
        contacts=poses.contacts,
        ground=floor + ground_z,
        open_betas=poses.open_betas,
        forecast=poses.forecast + floor_offset,
        forecast_radius95=poses.forecast_radius95,
        frame_id=calibration.frame_id if calibration else "world",
        floor=floor + ground.floor_z if ground else floor,
        T_output_input=calibration.T_output_input if calibration else np.eye(4),
        body=body,
    )
