"""The settings of the accuracy benchmark."""

from dataclasses import dataclass

from omniegocap_ros.options import define_option
from omniegocap_ros.reconstruction.config import ModelConfig


@dataclass(frozen=True)
class EvaluationConfig(ModelConfig):
    """The options of `omniegocap evaluate`. The last four describe the simulated keypoint detector of a rig."""

    split: str = define_option(
        "test", "the corpus split to evaluate; tune settings on validation only", choices=("test", "validation")
    )
    space: bool = define_option(False, "also evaluate the occupied space; requires the mesh extra")
    pixel_noise: float = define_option(
        3.0, "the standard deviation of a rig's keypoints, in pixels", valid_range=(0.1, 100)
    )
    misses: float = define_option(0.1, "the probability that a rig does not detect a visible joint", valid_range=(0, 1))
    false_detections: float = define_option(
        0.02, "the probability that a rig reports a keypoint at a uniformly random pixel", valid_range=(0, 1)
    )
    dead_camera: str | None = define_option(None, "the name of a rig's camera that fails halfway through each clip")
