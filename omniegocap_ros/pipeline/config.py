"""The combined parameters of all pipeline stages."""

from dataclasses import dataclass

from omniegocap_ros.fusion.config import FusionConfig
from omniegocap_ros.readers.config import RecordingConfig
from omniegocap_ros.reconstruction.config import ModelConfig, OutputConfig


@dataclass(frozen=True)
class Settings(OutputConfig, FusionConfig, ModelConfig, RecordingConfig):
    """Every input, calibration, model, camera rig and output parameter."""
