"""The network's configuration and constants. This module does not import torch."""

from dataclasses import dataclass

HISTORY_FRAMES = 30  # earlier frames that the features of one frame depend on
FORECAST_HORIZONS_S = (0.25, 0.5)
POSE_SIZE = 132  # 22 rotation matrices, each as its first two columns
INPUT_WIDTH = 122  # channels per frame: 32 of the head, 22 of each cue, and 2 of the stature
PADDING_SEGMENT = -1  # marks frames before or after the input


@dataclass(frozen=True, kw_only=True)
class NetworkConfig:
    """The dimensions of `MotionDenoiser`. The field names are keys in stored weights files."""

    width: int = 192  # channels per frame in the frame encoder and the decoder
    heads: int = 3  # attention heads in the frame encoder and the decoder; `width / heads` must be even
    encoder_layers: int = 5  # transformer blocks in the frame encoder
    decoder_layers: int = 2  # transformer blocks in the diffusion decoder
    context_width: int = 64  # channels per frame in the two context encoders (shape and global)
    context_heads: int = 1  # attention heads in each context encoder and its pooling layer
    context_layers: int = 1  # transformer blocks in each context encoder
    queries: int = 2  # learned queries in each pooling layer
    condition_width: int = 32  # channels of the AdaLN condition, in the frame encoder and the decoder
    mlp_ratio: int = 3  # hidden width of a block's MLP, as a multiple of the block's width
    window: int = 32  # attention radius in frames; causal attention uses only the earlier side
    dropout: float = 0.0  # dropout probability on each residual branch, in training


NETWORK_SIZES = {
    "default": NetworkConfig(),
    "tiny": NetworkConfig(
        width=32,
        heads=2,
        encoder_layers=1,
        decoder_layers=1,
        context_width=16,
        context_heads=1,
        context_layers=1,
        queries=2,
        condition_width=16,
        mlp_ratio=2,
        window=8,
    ),
    "paper": NetworkConfig(
        width=512,
        heads=8,
        encoder_layers=6,
        decoder_layers=8,
        context_width=384,
        context_heads=6,
        context_layers=2,
        queries=16,
        condition_width=512,
        mlp_ratio=4,
        window=63,
        dropout=0.1,
    ),
}
