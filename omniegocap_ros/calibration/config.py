"""Calibration parameters: floor height, wearer height and head mount."""

from dataclasses import dataclass

from omniegocap_ros.options import define_option
from omniegocap_ros.tracking.config import InputConfig

WEARER_HEIGHT_RANGE_M = (1.2, 2.2)


@dataclass(frozen=True)
class CalibrationConfig(InputConfig):
    """The input parameters, and the values that replace or constrain calibration's estimates."""

    floor: float | None = define_option(
        None, "floor height in the input's world frame, in metres", valid_range=(-1e7, 1e7)
    )
    height: float | None = define_option(None, "the wearer's height, in metres", valid_range=WEARER_HEIGHT_RANGE_M)
    head_offset: str | None = define_option(
        None,
        "forward,left,up offset in metres from the tracker to the head joint, which is at the top of the neck, "
        "about 0.06 m behind and 0.10 m below the eyes",
    )
    level_head: bool = define_option(
        False, "estimate the mount's pitch and roll while the wearer stands and looks ahead"
    )
    estimate_mount: bool = define_option(
        True, "correct the preset's head offset, head tilt and controller offset where the motion contradicts them"
    )
    calibration: str | None = define_option(None, "path of a saved calibration file")
