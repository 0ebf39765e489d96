"""The warnings of ground tracking."""

from omniegocap_ros.calibration.calibration import Calibration
from omniegocap_ros.calibration.ground.state import GroundState
from omniegocap_ros.parameter_names import format_parameter, format_parameter_value
from omniegocap_ros.status import OK_STATUS, Status, StatusCode

_MIN_REPORTED_DIFFERENCE_M = 0.15  # between the ground and a measured floor
_MAX_ZERO_FLOOR_DISTANCE_M = 0.35  # of a floor from the feet, within which z = 0 is suggested


def get_ground_code(state: GroundState, calibration: Calibration) -> StatusCode:
    """Return the code of `describe_ground`."""
    if calibration.is_floor_measured and abs(state.z) > _MIN_REPORTED_DIFFERENCE_M:
        return StatusCode.HEAD_TOO_HIGH if state.z > 0 else StatusCode.HEAD_TOO_LOW
    return StatusCode.FLOOR_UNCONFIRMED if state.is_floor_uncertain else StatusCode.OK


def describe_ground(state: GroundState, calibration: Calibration) -> Status:
    """Return the warning for a frame whose ground contradicts the floor or is uncertain, or `OK_STATUS`."""
    code = get_ground_code(state, calibration)
    if code is StatusCode.OK:
        return OK_STATUS
    floor = _format_floor(calibration)
    height = format_parameter_value("height", calibration.height)
    if code is not StatusCode.FLOOR_UNCONFIRMED:
        message = (
            f"The motion puts the ground {abs(state.z):.2f} m {'above' if state.z > 0 else 'below'} {floor}, so the "
            f"ground is estimated from the feet. Unless the wearer has left that floor, check it and {height}."
        )
    elif state.floor_error_m:
        message = (
            f"The head's height differs by {state.floor_error_m:.2f} m from the expected standing height, so the "
            f"error radii are enlarged. Unless the wearer's size or posture explains that, check {floor} and {height}."
        )
    elif not state.may_be_standing:
        message = (
            "The wearer may be on a stool, on a rolling chair, or seated on a higher ground, so the legs' error radii "
            f"include a seated posture. To exclude that, walk a few steps forwards, and check {height}."
        )
    elif calibration.is_floor_measured:
        message = (
            f"The head has not been at a standing height above {floor}, so the legs' error radii include both "
            "sitting, and standing on a lower ground. To confirm the floor, stand up once. "
            f"A wearer who is standing must set {format_parameter('height')}."
        )
    else:
        message = (
            "The ground is estimated from the feet. Until the wearer walks, the legs' error radii include both "
            f"sitting and standing. For a wearer who stays in one spot, set {format_parameter('floor')}."
        )
    return Status(code, message)


def suggest_zero_floor(floor_z: float, calibration: Calibration | None) -> list[str]:
    """Return a note if `floor_z`, in metres in the output world, is estimated from the feet and is near 0."""
    if calibration is None or calibration.method != "feet" or abs(floor_z) > _MAX_ZERO_FLOOR_DISTANCE_M:
        return []
    return [
        f"The feet put the floor at z = {floor_z:.2f} m. Most headset logs have it at 0: if this one does, "
        f"set {format_parameter('floor')} 0, which lowers the error."
    ]


def _format_floor(calibration: Calibration) -> str:
    """Name the floor by its source: the parameter only if that is set."""
    if calibration.method == "given":
        return format_parameter_value("floor", calibration.floor)
    if calibration.method == "feet":
        return "the floor estimated from the feet"
    source = "the point cloud" if calibration.method == "cloud" else "the stance"
    return f"the floor estimated from {source} (z = {calibration.floor:.2f} m)"
