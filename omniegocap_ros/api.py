"""The Python API: `reconstruct` for a whole recording, and `Live` for streaming input."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from omniegocap_ros.body.body_model import load_body_model
from omniegocap_ros.body.capsules import Capsules
from omniegocap_ros.body.motion import Motion
from omniegocap_ros.body.skeleton import CUE_COUNT, CUE_NAMES, JOINT_NAMES
from omniegocap_ros.errors import InputError, convert_allocation_errors
from omniegocap_ros.fusion.rig import load_rig
from omniegocap_ros.pipeline.config import Settings
from omniegocap_ros.pipeline.live import LivePipeline
from omniegocap_ros.pipeline.offline import OfflinePipeline
from omniegocap_ros.pipeline.playback import play_recording
from omniegocap_ros.pipeline.run_summary import RunSummary, SummarizedMotion, attach_summary
from omniegocap_ros.progress import ProgressReporter
from omniegocap_ros.readers.dispatch import read_recording
from omniegocap_ros.status import StatusCode
from omniegocap_ros.teleoperation.gmr import to_gmr_frames
from omniegocap_ros.teleoperation.sockets import receive_targets
from omniegocap_ros.teleoperation.target import BodyTarget
from omniegocap_ros.teleoperation.teleoperator import Teleoperator, replay_targets
from omniegocap_ros.tracking.events import Channel, Detections, PointCloud, Role, downsample_points
from omniegocap_ros.tracking.finger_joints import resample_finger_poses
from omniegocap_ros.tracking.recording import SAMPLE_COLUMN_COUNT, PoseStream, Recording
from omniegocap_ros.writers.dispatch import save
from omniegocap_ros.writers.npz import read_npz

__all__ = [
    "JOINT_NAMES",
    "BodyTarget",
    "Capsules",
    "InputError",
    "Live",
    "Motion",
    "RunSummary",
    "Settings",
    "StatusCode",
    "Teleoperator",
    "from_arrays",
    "load",
    "receive_targets",
    "reconstruct",
    "replay_targets",
    "save",
    "to_gmr_frames",
]

_POSE_LENGTH = 7  # x y z qx qy qz qw
_POSITION_LENGTH = 3


def from_arrays(head: ArrayLike, points: ArrayLike | None = None, **cues: ArrayLike) -> Recording:
    """Build a recording from `head` samples (N, 8), each `time x y z qx qy qz qw`, and optional `points` (N, 3).

    The cue keywords are left_wrist, right_wrist, left_ankle and right_ankle. Each has its own stamps, and is (N, 8),
    or (N, 4) for positions only.
    """
    streams = []
    for name, values in cues.items():
        channel = Channel(_get_cue_role(name))
        samples = _validate_array(name, values, (None, SAMPLE_COLUMN_COUNT), (None, 1 + _POSITION_LENGTH))
        padded_samples = np.pad(samples, [(0, 0), (0, SAMPLE_COLUMN_COUNT - samples.shape[1])])
        streams.append(PoseStream.from_ordered_samples(name, channel, padded_samples))
    head_samples = _validate_array("head", head, (None, SAMPLE_COLUMN_COUNT)).copy()
    streams.append(PoseStream.from_ordered_samples("head", Channel(Role.HEAD), head_samples))
    recording = Recording(streams)
    if points is not None:
        recording.auxiliary_events.append((-np.inf, _make_cloud(_validate_array("points", points, (None, 3)))))
    recording.check_duration()
    return recording


class Live:
    """The nodes' live pipeline, without ROS. Takes the same settings as `reconstruct`. Stamps are in seconds."""

    def __init__(self, **settings: Any) -> None:
        self._pipeline = LivePipeline.from_settings(_build_settings(settings))

    @property
    def status(self) -> str:
        """Why the last frame produced no body; empty if it produced one."""
        return self._pipeline.get_status().message

    @property
    def status_code(self) -> StatusCode:
        """The code of `status`."""
        return self._pipeline.get_status().code

    @property
    def warning(self) -> str:
        """Why the bodies that are produced have enlarged radii, a changed floor or unusable cues; else empty."""
        router = self._pipeline.router
        statuses = (self._pipeline.get_warning(), router.get_cue_status(router.resampler.counters))
        return " ".join(status.message for status in statuses if not status.is_ok)

    def head(self, stamp: float, pose: ArrayLike) -> list[Motion]:
        """Add a head pose `x y z qx qy qz qw`, and return a single-frame motion for each frame that it completes."""
        values = _validate_array("pose", pose, (_POSE_LENGTH,)).tolist()
        return self._pipeline.process_event((Channel(Role.HEAD), float(stamp), values)).motions

    def cue(self, name: str, stamp: float, pose: ArrayLike) -> None:
        """Add the pose (7,) or the position (3,) of the wrist or ankle `name`."""
        values = _validate_array("pose", pose, (_POSE_LENGTH,), (_POSITION_LENGTH,)).tolist()
        values += [0.0] * (_POSE_LENGTH - len(values))
        self._pipeline.process_event((Channel(_get_cue_role(name)), float(stamp), values))

    def points(self, points: ArrayLike) -> None:
        """Add `points` (N, 3) in the head's world frame, for floor detection. They are ignored after calibration."""
        array = _validate_array("points", points, (None, 3))
        if self._pipeline.accepts_clouds:
            self._pipeline.process_event((None, 0.0, _make_cloud(array)))

    def add_keypoints(
        self, camera: str, stamp: float, pixels: ArrayLike, confidence: ArrayLike, deviation: ArrayLike | None = None
    ) -> None:
        """Add one camera's keypoints for the left wrist, right wrist, left ankle and right ankle. Requires `rig`.

        `pixels` is (4, 2). `confidence` (4,) is from 0, for an undetected keypoint, to 1. `deviation` (4,) is the
        standard deviation in pixels; None or 0 selects the camera's value in the rig.
        """
        fuser = self._pipeline.fuser
        if fuser is None:
            raise InputError("add_keypoints requires a camera rig, but rig is not set.")
        if camera not in fuser.cameras:
            raise InputError(f"camera is {camera!r}, but must be one of {', '.join(fuser.cameras)}.")
        if deviation is None:
            deviation = np.zeros(CUE_COUNT)
        # The fuser buffers the arrays, so they are copied in case the caller reuses them.
        detections = Detections(
            camera=camera,
            stamp=float(stamp),
            pixels=_validate_array("pixels", pixels, (CUE_COUNT, 2)).copy(),
            confidence=_validate_array("confidence", confidence, (CUE_COUNT,)).copy(),
            deviation=_validate_array("deviation", deviation, (CUE_COUNT,)).copy(),
        )
        self._pipeline.process_event((None, detections.stamp, detections))


def read_source(path: str | Path, settings: Settings, with_cloud: bool = False) -> Recording:
    """Read a recording. Its point cloud is read only if `with_cloud` is set or calibration requires it."""
    requires_cloud = settings.floor is None and not settings.calibration
    cameras = load_rig(settings.rig) if settings.rig else ()
    return read_recording(Path(path).expanduser(), settings, with_cloud or requires_cloud, cameras)


def reconstruct(
    source: str | Path | Recording, *, live: bool = False, progress: ProgressReporter = iter, **settings: Any
) -> SummarizedMotion:
    """Reconstruct the motion in a recording, offline or with the `live` pipeline. Raises `InputError` on invalid input.

    `settings` are the command's options, with underscores instead of hyphens. The result's `summary` has the sources
    used, the fraction of the input that gave a body, the floor and the height.
    """
    config = _build_settings(settings)
    with convert_allocation_errors():
        recording = source if isinstance(source, Recording) else read_source(source, config)
        if live:
            pipeline = LivePipeline.from_settings(recording.merge_metadata_into(config))
            motion = play_recording(pipeline, recording, progress).motion
            motion = replace(motion, notes=recording.notes + motion.notes)
            calibration = pipeline.get_refined_calibration()
        else:
            offline_pipeline = OfflinePipeline(recording, config, progress)
            motion = offline_pipeline.run()
            calibration = offline_pipeline.calibration
        if recording.fingers:
            finger_poses = resample_finger_poses(recording.fingers, motion.stamps, motion.T_output_input)
            motion = replace(motion, finger_poses=finger_poses)
        return attach_summary(motion, recording, config, calibration)


def load(path: str | Path, body_model: str | Path | None = None) -> Motion:
    """Load a motion from an npz file written by `save`."""
    return read_npz(Path(path).expanduser(), load_body_model(body_model))


def _build_settings(values: dict[str, Any]) -> Settings:
    """Reject text for a numeric setting, which `Settings` would parse as it does a launch argument."""
    for name, value_type in Settings.get_value_types().items():
        if value_type in (int, float) and isinstance(values.get(name), str):
            raise InputError(f"{name} ({values[name]!r}) must be a number, not a string.")
    return Settings(**values)


def _validate_array(name: str, values: ArrayLike, *shapes: tuple[int | None, ...]) -> np.ndarray:
    """Return `values` as a float array with one of `shapes`. A leading None matches any length."""
    try:
        array = np.asarray(values, float)
    except (TypeError, ValueError) as error:
        raise InputError(f"{name} must be an array of numbers: {error}") from error
    if array.shape not in shapes and (None, *array.shape[1:]) not in shapes:
        expected = " or ".join(map(str, shapes)).replace("None", "N")
        raise InputError(f"{name} has the shape {array.shape}, but must have {expected}.")
    return array


def _get_cue_role(name: str) -> Role:
    if name not in CUE_NAMES:
        raise InputError(f"The cue name {name!r} is not one of {', '.join(CUE_NAMES)}.")
    return Role(CUE_NAMES.index(name))


def _make_cloud(points: np.ndarray) -> PointCloud:
    return PointCloud(stamp=0.0, frame_id="", points=downsample_points(points))
