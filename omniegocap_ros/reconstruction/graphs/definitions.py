"""Each graph as a torch function from named tensors to named tensors. tools/export_graphs.py exports them.

Per-frame tensors are (1, T, ...), where T is 1 in a live stream. The solvers connect the graphs by these names.
"""

from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from omniegocap_ros.body.kinematics import LIMBS, compute_joints_from_head, solve_two_bone_ik
from omniegocap_ros.body.skeleton import CUE_JOINTS, FEET, LIMB_ROOT_JOINTS
from omniegocap_ros.geometry.rotations import from_6d, to_6d
from omniegocap_ros.model.features import Observations, compute_features
from omniegocap_ros.model.guidance import compute_error_radii, compute_guidance_offsets
from omniegocap_ros.model.network import DecoderInput, MotionDenoiser, SequenceContext
from omniegocap_ros.model.sampler import compute_world_rotations, predict_initial_pose, refine_pose
from omniegocap_ros.model.streaming_state import StreamingState
from omniegocap_ros.model.temporal_attention import TemporalBackend
from omniegocap_ros.reconstruction.cue_constraints import constrain_targets_to_cues
from omniegocap_ros.reconstruction.limb_constraints import apply_limb_constraints, compute_skeleton, get_floor_depth
from omniegocap_ros.reconstruction.live.frame_delta import compute_frame_delta
from omniegocap_ros.reconstruction.live.postprocessing import postprocess_frame, smooth_shape
from omniegocap_ros.reconstruction.live.target_filter import TargetFilter

# Added to the log radii. On the validation split, the ratio of error to radius is 3% higher live than offline.
LIVE_LOG_RADIUS_OFFSET = 0.03

NamedTensors = dict[str, Tensor]


class GraphModule(nn.Module):
    """Runs the function `GRAPH_FUNCTIONS[name]`, and holds the modules that it uses."""

    def __init__(self, name: str, network: MotionDenoiser) -> None:
        super().__init__()
        self.network = network
        self.target_filter = TargetFilter.load_shipped()
        self._function = GRAPH_FUNCTIONS[name]

    def forward(self, inputs: NamedTensors, previous_slots: NamedTensors) -> tuple[NamedTensors, NamedTensors]:
        """Return the outputs and the state slots for the next call. `previous_slots` is empty in the first call."""
        state = StreamingState(previous_slots)
        return self._function(self, inputs, state), state.next_slots


def _get_observations(inputs: NamedTensors, prefix: str = "") -> Observations:
    return Observations._make(inputs[prefix + name] for name in Observations._fields)


def _compute_network_inputs(module: GraphModule, inputs: NamedTensors, _: StreamingState, live: bool) -> NamedTensors:
    observations = _get_observations(inputs, "history." if live else "")
    features = compute_features(observations, start_index=observations.segment.shape[1] - 1 if live else 0)
    return {
        "network_inputs": module.network.concatenate_inputs(features, inputs["height"]),
        "R_world_canonical": features.R_world_canonical,
    }


def _pool_context(module: GraphModule, inputs: NamedTensors, state: StreamingState, live: bool) -> NamedTensors:
    network = module.network
    backend = network.make_chunk_backend(state, inputs["chunk.segment"], inputs["chunk.sum_mask"], causal=live)
    context = network.encode_inputs(inputs["chunk.network_inputs"], inputs["height"], backend)
    return {"betas": context.betas, "offsets": context.offsets, "condition": context.condition}


def _make_backend(module: GraphModule, inputs: NamedTensors, state: StreamingState, live: bool) -> TemporalBackend:
    if live:
        return module.network.make_streaming_backend(state, inputs["history.segment"][0], inputs["frame_index"])
    return module.network.make_batch_backend(inputs["segment"], causal=False)


def _predict_pose(module: GraphModule, inputs: NamedTensors, state: StreamingState, live: bool) -> NamedTensors:
    backend = _make_backend(module, inputs, state, live)
    context = SequenceContext(
        inputs=inputs["network_inputs"], betas=inputs["betas"], offsets=inputs["offsets"], condition=inputs["condition"]
    )
    encoding = module.network.encode_frames(context, backend)
    outputs = {
        "pose": predict_initial_pose(module.network, encoding, backend),
        "summary": encoding.summary,
        "contacts": encoding.contact_logits.sigmoid(),
        "log_radius": encoding.log_radius[:, :, 0],
    }
    if live:
        outputs |= {"forecast_log_radius": encoding.log_radius[:, :, 1:], "displacement": encoding.displacement}
    return outputs


def _refine_pose(module: GraphModule, inputs: NamedTensors, state: StreamingState, live: bool) -> NamedTensors:
    pose, noisy_pose = refine_pose(
        module.network,
        DecoderInput(offsets=inputs["offsets"], summary=inputs["summary"]),
        _make_backend(module, inputs, state, live),
        observations=_get_observations(inputs),
        R_world_canonical=inputs["R_world_canonical"],
        pose=inputs["pose"],
        noisy_pose=inputs["noisy_pose"],
        noise_levels=inputs["noise_levels"],
    )
    return {"next_pose": pose, "next_noisy_pose": noisy_pose}


def _postprocess_live(module: GraphModule, inputs: NamedTensors, state: StreamingState) -> NamedTensors:
    """Return the other fields of `PoseEstimates` than `contacts`, with positions relative to the head."""
    current = _get_observations(inputs)
    delta = compute_frame_delta(current, _get_observations(inputs, "previous."))
    R_world_canonical = inputs["R_world_canonical"]
    betas = smooth_shape(state, inputs["betas"], inputs["skeleton_basis"])
    bone_offsets, foot_heights = compute_skeleton(betas, inputs["skeleton_basis"])
    rotations = compute_world_rotations(inputs["pose"], current, R_world_canonical)
    predicted_joints = compute_joints_from_head(rotations, bone_offsets)
    rotations, joints = postprocess_frame(
        state, module.target_filter, current, delta, rotations, inputs["contacts"], bone_offsets, foot_heights
    )
    radius = compute_error_radii(inputs["log_radius"] + LIVE_LOG_RADIUS_OFFSET, joints, predicted_joints, current)
    return {
        "rotations": rotations,
        "joints": joints,
        "radius95": radius,
        "open_betas": betas,
        "forecast": joints[:, :, None] + inputs["displacement"] @ R_world_canonical.mT[:, :, None],
        "forecast_radius95": torch.maximum(inputs["forecast_log_radius"].exp(), radius[:, :, None]),
    }


def _compute_rotation_columns(_: GraphModule, inputs: NamedTensors, __: StreamingState) -> NamedTensors:
    rotations = compute_world_rotations(inputs["pose"], _get_observations(inputs), inputs["R_world_canonical"])
    return {"rotation_columns": to_6d(rotations)}


def _compute_guidance(_: GraphModule, inputs: NamedTensors, __: StreamingState) -> NamedTensors:
    bone_offsets, foot_heights = compute_skeleton(inputs["betas"], inputs["skeleton_basis"])
    joints = compute_joints_from_head(from_6d(inputs["rotation_columns"]), bone_offsets)
    return {
        "target_offsets": compute_guidance_offsets(joints, _get_observations(inputs)),
        "feet": joints[:, :, FEET],
        "foot_heights": foot_heights.expand(-1, joints.shape[1], -1),
    }


def _apply_constraints(_: GraphModule, inputs: NamedTensors, __: StreamingState) -> NamedTensors:
    observations = _get_observations(inputs)
    bone_offsets = compute_skeleton(inputs["betas"], inputs["skeleton_basis"])[0]
    rotations = from_6d(inputs["rotation_columns"])
    predicted_joints = compute_joints_from_head(rotations, bone_offsets)
    targets = predicted_joints[:, :, CUE_JOINTS] + inputs["target_offsets"]
    targets = constrain_targets_to_cues(targets, observations, inputs["seen_frame_count"])
    rotations, joints = apply_limb_constraints(
        rotations, predicted_joints, targets, bone_offsets, get_floor_depth(observations)
    )
    radius = compute_error_radii(inputs["log_radius"], joints, predicted_joints, observations)
    return {"rotations": rotations, "joints": joints, "radius95": radius}


def _solve_limbs(_: GraphModule, inputs: NamedTensors, __: StreamingState) -> NamedTensors:
    bone_offsets = compute_skeleton(inputs["open_betas"], inputs["skeleton_basis"])[0]
    rotations = from_6d(to_6d(inputs["rotations_estimate"]))
    joints = compute_joints_from_head(rotations, bone_offsets)
    # A limb with the weight 0 only points at its target. Near full extension, reaching it would add jerk to the hinge.
    roots = joints[:, :, LIMB_ROOT_JOINTS]
    lengths = (joints[:, :, CUE_JOINTS] - roots).norm(dim=-1, keepdim=True)
    swing_targets = roots + lengths * normalize(inputs["limb_targets"] - roots, dim=-1)
    targets = swing_targets.lerp(inputs["limb_targets"], inputs["limb_weights"])
    rotations = solve_two_bone_ik(rotations, joints, targets, LIMBS)
    return {"rotations": rotations, "joints": compute_joints_from_head(rotations, bone_offsets)}


# In the order in which the solvers run them.
GRAPH_FUNCTIONS: dict[str, Callable[[GraphModule, NamedTensors, StreamingState], NamedTensors]] = {
    "live_features": partial(_compute_network_inputs, live=True),
    "live_context": partial(_pool_context, live=True),
    "live_predict": partial(_predict_pose, live=True),
    "live_refine": partial(_refine_pose, live=True),
    "live_postprocess": _postprocess_live,
    "live_limbs": _solve_limbs,
    "offline_features": partial(_compute_network_inputs, live=False),
    "offline_context": partial(_pool_context, live=False),
    "offline_predict": partial(_predict_pose, live=False),
    "offline_refine": partial(_refine_pose, live=False),
    "offline_rotations": _compute_rotation_columns,
    "offline_guidance": _compute_guidance,
    "offline_constraints": _apply_constraints,
    "upsampling_limbs": _solve_limbs,
}
