"""Turns a setup assessment into the error of a calibration."""

from typing import NoReturn

from omniegocap_ros.calibration.errors import CalibrationIncompleteError
from omniegocap_ros.calibration.radius_margins import has_different_up_axis
from omniegocap_ros.calibration.setup.scorer import SetupAssessment
from omniegocap_ros.parameter_names import format_parameter, format_parameter_value
from omniegocap_ros.status import StatusCode


def validate_up_axis(assessment: SetupAssessment, device_name: str) -> None:
    """Raise if the motion prefers another up axis. With no floor, no height check exposes a wrong one."""
    if assessment.cost_gap <= 0 or not has_different_up_axis(assessment.alternatives[0], assessment.configured):
        return
    if assessment.is_rejected:
        raise CalibrationIncompleteError(assessment.status.message, assessment.status.code)
    raise CalibrationIncompleteError(
        f"{_describe_better_setups(assessment, device_name)} If the axes are right, set {format_parameter('floor')}.",
        StatusCode.WRONG_UP_AXIS,
    )


def raise_with_setup_hint(error: CalibrationIncompleteError, assessment: SetupAssessment, device_name: str) -> NoReturn:
    """Raise `error`, or one that names the setup that fits the input better."""
    if assessment.is_rejected:
        raise CalibrationIncompleteError(assessment.status.message, assessment.status.code) from error
    if assessment.cost_gap > 0:
        hint = _describe_better_setups(assessment, device_name)
        raise CalibrationIncompleteError(f"{hint} {error}", error.code) from error
    raise error


def _describe_better_setups(assessment: SetupAssessment, device_name: str) -> str:
    return f"Check {format_parameter_value('device', device_name)}: the input fits {assessment.format_tied_changes()}."
