"""Parameters that select the body model, the weights, the diffusion sampling and the output rate."""

from dataclasses import dataclass

from omniegocap_ros.options import Options, define_option


@dataclass(frozen=True)
class ModelConfig(Options):
    """The model parameters of both the offline and the live solver."""

    body_model: str | None = define_option(None, "path of an SMPL, SMPL-H or SMPL-X file; the open body if unset")
    weights: str | None = define_option(None, "path of weights from `omniegocap train`; the shipped weights if unset")
    steps: int = define_option(
        1, "diffusion step count; 1 gives a deterministic estimate, and more give a random sample", valid_range=(1, 100)
    )
    seed: int = define_option(0, "random seed, used when steps is above 1", valid_range=(0, 2**31))


@dataclass(frozen=True)
class OutputConfig(Options):
    """The parameters of the reconstructed motion."""

    output_rate: int = define_option(
        30,
        "bodies per second; above 30, the body follows the head and hand samples between the network's steps, "
        "so use the tracker's rate or less",
        valid_range=(30, 240),
    )
