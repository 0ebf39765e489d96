"""OmniEgoCap's encoders and diffusion decoder.

The names of submodules, parameters and persistent buffers are state_dict keys, and checkpoints depend on their order.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import silu

from omniegocap_ros.body.body_model import BETA_COUNT, load_open_body
from omniegocap_ros.body.skeleton import CUE_COUNT, FEET, JOINT_COUNT, compute_bone_offsets
from omniegocap_ros.model.config import FORECAST_HORIZONS_S, INPUT_WIDTH, POSE_SIZE, NetworkConfig
from omniegocap_ros.model.features import CUE_FEATURE_COUNT, Features
from omniegocap_ros.model.layers import AttentionPooling, TransformerBlock, apply_layer_norm, make_mlp, zero_parameters
from omniegocap_ros.model.streaming_state import StreamingState
from omniegocap_ros.model.temporal_attention import BatchBackend, ChunkBackend, StreamingBackend, TemporalBackend

_HORIZON_COUNT = len(FORECAST_HORIZONS_S)
# The auxiliary head's outputs: contact logits, log radii and displacements.
_AUXILIARY_WIDTHS = (len(FEET), (1 + _HORIZON_COUNT) * JOINT_COUNT, _HORIZON_COUNT * JOINT_COUNT * 3)
_NOISE_LEVEL_FREQUENCY_COUNT = 8
_IDENTITY_6D = (1.0, 0.0, 0.0, 0.0, 1.0, 0.0)

# Normalisation of inputs and outputs. Trained weights depend on these values.
_MEAN_STATURE_M = 1.7
_STATURE_SCALE_PER_M = 10
_BONE_OFFSET_SCALE_PER_M = 50
_CONDITION_BIAS = 1  # added before SiLU, so that the condition is not near zero at initialisation
_LOG_RADIUS_BIAS = -2  # an output of 0 is a radius of 0.135 m
_DISPLACEMENT_SCALE_M = 0.3
_POSE_OUTPUT_SCALE = 0.3


class SequenceContext(NamedTuple):
    """The context encoders' output, (B, T, ...). If not causal, every field but `inputs` is (B, 1, ...)."""

    inputs: Tensor  # the concatenated features
    betas: Tensor  # (16,) shape coefficients of the open body
    offsets: Tensor  # (22, 3) bone offsets of that shape, in metres
    condition: Tensor  # (condition_width,) the global context


class EncoderOutput(NamedTuple):
    """The frame encoder's output, (B, T, ...)."""

    offsets: Tensor  # `SequenceContext.offsets`
    summary: Tensor  # (width,) the normalised token that conditions the decoder
    contact_logits: Tensor  # (4,) ankles, then toes
    log_radius: Tensor  # (3, 22) log of each joint's 95th percentile error in metres: current, then at each horizon
    displacement: Tensor  # (2, 22, 3) of each joint at each horizon, in metres on canonical axes


class DecoderInput(NamedTuple):
    """The fields of `EncoderOutput` that `denoise` reads."""

    offsets: Tensor
    summary: Tensor


class ContextEncoder(nn.Module):
    """Encodes a sequence as one vector."""

    def __init__(self, config: NetworkConfig, output_width: int) -> None:
        super().__init__()
        width = config.context_width
        self.embed = make_mlp(INPUT_WIDTH, 2 * width, width)
        self.blocks = nn.ModuleList(
            TransformerBlock(width, config.context_heads, config.mlp_ratio, config.dropout)
            for _ in range(config.context_layers)
        )
        self.pooler = AttentionPooling(width, config.context_heads, config.queries, output_width)

    def forward(self, inputs: Tensor, backend: BatchBackend) -> Tensor:
        """Encode `inputs` (B, T, N) as (B, T, output_width), or as (B, 1, output_width) if not causal."""
        tokens = self.embed(inputs)
        for block in self.blocks:
            tokens = block(tokens, backend)
        return self.pooler(tokens, backend)


def _make_conditioned_blocks(config: NetworkConfig, block_count: int, has_cross_attention: bool) -> nn.ModuleList:
    return nn.ModuleList(
        TransformerBlock(
            width=config.width,
            head_count=config.heads,
            mlp_ratio=config.mlp_ratio,
            dropout=config.dropout,
            condition_width=config.condition_width,
            has_cross_attention=has_cross_attention,
        )
        for _ in range(block_count)
    )


class MotionDenoiser(nn.Module):
    """The network. Call `encode_context`, then `encode_frames`, then `denoise` once per diffusion step."""

    offset_basis: Tensor
    height_basis: Tensor
    log_radius_shift: Tensor

    def __init__(self, config: NetworkConfig) -> None:
        super().__init__()
        self.config = config
        width = config.width
        condition_width = config.condition_width
        self.head_widths = {width // config.heads, config.context_width // config.context_heads}
        body = load_open_body()
        offset_basis = compute_bone_offsets(body.joint_basis)
        self.register_buffer("offset_basis", torch.tensor(offset_basis).float(), persistent=False)
        self.register_buffer("height_basis", torch.tensor(body.height_basis).float(), persistent=False)
        # Calibrated after training, so that the radii cover subjects outside the training set.
        self.register_buffer("log_radius_shift", torch.zeros(1 + _HORIZON_COUNT, JOINT_COUNT))

        self.null_cues = nn.Parameter(torch.zeros(CUE_COUNT, CUE_FEATURE_COUNT))  # the features of unseen cues
        self.shape_encoder = ContextEncoder(config, BETA_COUNT)
        self.global_encoder = ContextEncoder(config, condition_width)
        self.embed = make_mlp(INPUT_WIDTH, 2 * width, width)
        self.encoder = _make_conditioned_blocks(config, config.encoder_layers, has_cross_attention=False)
        self.extras = make_mlp(width, width, sum(_AUXILIARY_WIDTHS))  # the auxiliary head

        self.embed_pose = nn.Linear(POSE_SIZE, width)
        self.embed_summary = nn.Linear(width, width)
        self.embed_level = make_mlp(2 * _NOISE_LEVEL_FREQUENCY_COUNT, 2 * condition_width, condition_width)
        self.embed_skeleton = make_mlp(3 * JOINT_COUNT, 2 * condition_width, condition_width)
        self.decoder = _make_conditioned_blocks(config, config.decoder_layers, has_cross_attention=True)
        self.out = zero_parameters(nn.Linear(width, POSE_SIZE))
        self.skip = zero_parameters(nn.Linear(condition_width, POSE_SIZE))  # gates the noisy pose's skip connection
        self.mean_pose = nn.Parameter(torch.tensor(_IDENTITY_6D).repeat(JOINT_COUNT))

    def make_batch_backend(self, segment: Tensor, causal: bool | Tensor) -> BatchBackend:
        """Return a backend for whole sequences. `segment` is (B, T), and `causal` is one flag or (B,)."""
        return BatchBackend(segment, causal, self.config.window, self.head_widths)

    def make_chunk_backend(
        self, state: StreamingState, segment: Tensor, sum_mask: Tensor, causal: bool
    ) -> ChunkBackend:
        """Return a backend with which `encode_inputs` pools the frames in `sum_mask` (B, T) with earlier chunks."""
        return ChunkBackend(
            segment,
            causal,
            self.config.window,
            self.head_widths,
            sum_mask=sum_mask,
            state=state,
            layer_names=self._get_layer_names(),
        )

    def make_streaming_backend(self, state: StreamingState, segment: Tensor, frame_index: Tensor) -> StreamingBackend:
        """Return a backend for one frame. `segment` (N,) covers at least `window` earlier frames, then this one."""
        window_mask = segment[-self.config.window - 1 :] == segment[-1]
        head_width = self.config.width // self.config.heads
        return StreamingBackend(state, window_mask, frame_index, head_width, self._get_layer_names())

    def _get_layer_names(self) -> dict[nn.Module, str]:
        return {layer: name for name, layer in self.named_modules()}

    def encode_context(self, features: Features, height: Tensor, backend: BatchBackend) -> SequenceContext:
        """Estimate the shape and the global context. `height` (B,) is the wearer's in metres, or 0 if unknown."""
        return self.encode_inputs(self.concatenate_inputs(features, height), height, backend)

    def concatenate_inputs(self, features: Features, height: Tensor) -> Tensor:
        """Return `SequenceContext.inputs` for the arguments of `encode_context`."""
        height = height[:, None, None]
        height_mask = (height > 0).float()
        cues = torch.where(features.seen[..., None], features.cues, self.null_cues)
        normalized_height = height_mask * (height - _MEAN_STATURE_M) * _STATURE_SCALE_PER_M
        stature_features = torch.cat([height_mask, normalized_height], -1).expand(-1, cues.shape[1], -1)
        return torch.cat([features.head, cues.flatten(2), features.last_seen.flatten(2), stature_features], -1)

    def encode_inputs(self, inputs: Tensor, height: Tensor, backend: BatchBackend) -> SequenceContext:
        """Run the context encoders on the result of `concatenate_inputs`."""
        height = height[:, None, None]
        height_mask = (height > 0).float()
        # Project the shape onto the given height. These are sums because autocast rounds matrix products to bfloat16.
        betas = self.shape_encoder(inputs, backend).float()
        height_gradient = self.height_basis[1:]
        height_residual = height - self.height_basis[0] - (betas * height_gradient).sum(-1, keepdim=True)
        betas = betas + height_mask * height_residual * height_gradient / height_gradient.square().sum()
        offset_deltas = (betas[..., None] * self.offset_basis[1:].flatten(1)).sum(2).unflatten(2, (-1, 3))
        return SequenceContext(
            inputs=inputs,
            betas=betas,
            offsets=self.offset_basis[0] + offset_deltas,
            condition=silu(self.global_encoder(inputs, backend) + _CONDITION_BIAS),
        )

    def encode_frames(self, context: SequenceContext, backend: TemporalBackend) -> EncoderOutput:
        """Compute the decoder's conditioning, and predict contacts, error radii and forecasts."""
        tokens = self.embed(context.inputs).float()
        for block in self.encoder:
            tokens = block(tokens, backend, context.condition)
        summary = apply_layer_norm(tokens)
        contact_logits, log_radius, displacement = self.extras(summary).float().split(_AUXILIARY_WIDTHS, -1)
        return EncoderOutput(
            offsets=context.offsets,
            summary=summary,
            contact_logits=contact_logits,
            log_radius=log_radius.unflatten(-1, (-1, JOINT_COUNT)) + self.log_radius_shift + _LOG_RADIUS_BIAS,
            displacement=_DISPLACEMENT_SCALE_M * displacement.unflatten(-1, (-1, JOINT_COUNT, 3)),
        )

    def denoise(
        self, noisy_pose: Tensor, signal_scale: Tensor, encoding: EncoderOutput | DecoderInput, backend: TemporalBackend
    ) -> Tensor:
        """Predict the denoised pose (B, T, 132): each joint's 6D rotation in the canonical frame.

        `signal_scale` (B,) is √ᾱ.
        """
        signal_scale = signal_scale[:, None, None]
        phases = signal_scale.acos() * torch.arange(1, 1 + _NOISE_LEVEL_FREQUENCY_COUNT, device=signal_scale.device)
        skeleton_features = _BONE_OFFSET_SCALE_PER_M * (encoding.offsets - self.offset_basis[0]).flatten(2)
        level_embedding = self.embed_level(torch.cat([phases.sin(), phases.cos()], -1))
        condition = silu(level_embedding + self.embed_skeleton(skeleton_features) + _CONDITION_BIAS)
        # The scale is 0 at pure noise, which makes a single diffusion step smooth and independent of the seed.
        scaled_pose = signal_scale * noisy_pose
        tokens = self.embed_pose(scaled_pose).float() + self.embed_summary(encoding.summary)
        for block in self.decoder:
            tokens = block(tokens, backend, condition, encoding.summary)
        pose = self.mean_pose + _POSE_OUTPUT_SCALE * self.out(apply_layer_norm(tokens)).float()
        return pose + self.skip(level_embedding).float() * scaled_pose
