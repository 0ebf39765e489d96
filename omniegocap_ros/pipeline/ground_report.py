"""The notes of an offline run on the ground under the wearer."""

from omniegocap_ros.calibration.calibration import Calibration
from omniegocap_ros.calibration.ground.state import GroundState
from omniegocap_ros.calibration.ground_smoothing import GroundTrack
from omniegocap_ros.calibration.ground_status import describe_ground, get_ground_code
from omniegocap_ros.calibration.stance_detection import (
    SAME_LEVEL_TOLERANCE_M,
    compute_standing_head_height,
    measure_stance_head_z,
)
from omniegocap_ros.pipeline.status_durations import StatusDurations
from omniegocap_ros.status import StatusCode
from omniegocap_ros.tracking.frames import CalibratedFrames


def describe_ground_track(track: GroundTrack, calibration: Calibration) -> list[str]:
    """Return a warning with its duration for each way in which the ground contradicts the floor or is uncertain."""
    states_by_code: dict[StatusCode, list[GroundState]] = {}
    for state in track.states:
        states_by_code.setdefault(get_ground_code(state, calibration), []).append(state)
    warnings = StatusDurations()
    for states in states_by_code.values():
        worst_state = max(states, key=lambda state: max(abs(state.z), state.floor_error_m))
        warnings.add_frames(describe_ground(worst_state, calibration), len(states))
    return warnings.format_notes("Warning")


def describe_seated_start(frames: CalibratedFrames, calibration: Calibration) -> list[str]:
    """Return a note if the floor was derived from a higher stance than the first one."""
    if calibration.method != "standing" or not calibration.height:
        return []
    stance_heights = measure_stance_head_z(frames)
    rise = compute_standing_head_height(calibration.height) - stance_heights[:1]
    if not (rise > SAME_LEVEL_TOLERANCE_M).any():
        return []
    return [
        f"The head starts {rise[0]:.2f} m below its later standing height, as if seated. "
        f"The floor, z = {calibration.floor:.2f} m, is derived from the standing height."
    ]
