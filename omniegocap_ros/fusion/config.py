"""The camera rig parameters."""

from dataclasses import dataclass

from omniegocap_ros.options import Options, define_option


@dataclass(frozen=True)
class FusionConfig(Options):
    """Selects the camera rig whose keypoints are fused into cues."""

    rig: str | None = define_option(None, "example rig name or rig file path; enables the fusion of camera keypoints")
