"""Parameters that apply only to recorded input, and so not to the nodes."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from omniegocap_ros.calibration.config import CalibrationConfig
from omniegocap_ros.options import OptionsT, define_option

_TIME_RANGE_S = (0, 1e7)


@dataclass(frozen=True)
class RecordingConfig(CalibrationConfig):
    """The input and calibration parameters, and those that define how a file is read."""

    columns: str | None = define_option(
        None,
        "names for a table's columns: all in order, as in time,head:pose,_,left:xyz, or some, as in "
        "time=clock2,left_*=tracker3_*",
    )
    start: float | None = define_option(
        None, "skip a file's input before this many seconds after its first head sample", valid_range=_TIME_RANGE_S
    )
    end: float | None = define_option(
        None, "skip a file's input from this many seconds after its first head sample", valid_range=_TIME_RANGE_S
    )
    detect_setup: bool = define_option(
        True, "select a file's device preset and units from its motion, if they are not set and one choice clearly fits"
    )

    @classmethod
    def from_values(cls: type[OptionsT], values: Mapping[str, Any]) -> OptionsT:
        """Construct from `values`. Metres equal the default, so stating them turns off the detection."""
        if values.get("units") == "m" and values.get("detect_setup") is None:
            values = {**values, "detect_setup": False}
        return super().from_values(values)  # type: ignore[misc]
