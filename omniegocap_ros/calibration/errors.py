"""The error of a calibration that lacks input."""

from omniegocap_ros.errors import InputError


class CalibrationIncompleteError(InputError):
    """Calibration requires more input. `code` and the message say which."""
