"""The sensor setups of the accuracy benchmark. This module does not import torch, so `--help` starts quickly."""

from dataclasses import dataclass
from enum import Enum, auto


class Visibility(Enum):
    """The model that determines which cues are seen."""

    RANDOM_CAMERA = auto()  # the paper's Table 1: a random field of view for each clip, with dropouts and offsets
    FIXED_CAMERA = auto()  # the paper's Table 2: one field of view, without dropouts or noise
    NO_CUES = auto()
    ALL_CUES = auto()  # both wrists and both ankles in every frame


@dataclass(frozen=True)
class SensorSetup:
    """A simulated device, and how far the simulated wearer deviates from the body model."""

    visibility: Visibility
    field_of_view_deg: tuple[float, float] = (0, 0)  # horizontal and vertical; only for FIXED_CAMERA
    downward_tilt_deg: float = 0  # only for FIXED_CAMERA
    has_rig_errors: bool = False
    bone_scale_deviation: float = 0.0  # the standard deviation of each bone's relative length
    uses_pipeline: bool = False  # the input passes through tracking and calibration, and not straight to the solvers
    has_floor: bool = True  # only for `uses_pipeline`


SETUPS = {
    "standard": SensorSetup(Visibility.RANDOM_CAMERA),
    "rough": SensorSetup(Visibility.RANDOM_CAMERA, has_rig_errors=True, bone_scale_deviation=0.05),
    "pipeline": SensorSetup(Visibility.RANDOM_CAMERA, uses_pipeline=True),
    "no-floor": SensorSetup(Visibility.RANDOM_CAMERA, uses_pipeline=True, has_floor=False),
    "fov-90": SensorSetup(Visibility.FIXED_CAMERA, field_of_view_deg=(90, 90)),
    "fov-120": SensorSetup(Visibility.FIXED_CAMERA, field_of_view_deg=(120, 120)),
    "fov-180": SensorSetup(Visibility.FIXED_CAMERA, field_of_view_deg=(180, 180)),
    "fov-90-down-30": SensorSetup(Visibility.FIXED_CAMERA, field_of_view_deg=(90, 90), downward_tilt_deg=30),
    "fov-120x60": SensorSetup(Visibility.FIXED_CAMERA, field_of_view_deg=(120, 60)),
    "head-only": SensorSetup(Visibility.NO_CUES),
    "ankle-trackers": SensorSetup(Visibility.ALL_CUES),
}
OTHER_LAB_SETUP = SensorSetup(Visibility.FIXED_CAMERA, field_of_view_deg=(120, 120), downward_tilt_deg=30)
