import pytest
import torch

from omniegocap_ros.model.config import NETWORK_SIZES, POSE_SIZE
from omniegocap_ros.model.features import compute_features
from omniegocap_ros.model.network import MotionDenoiser, SequenceContext
from omniegocap_ros.model.streaming_state import StreamingState
from omniegocap_ros.model.weights import SHIPPED_WEIGHTS_PATH, load_weights
from solver_inputs import make_mixed_frames, to_observations


@pytest.fixture(scope="module")
def network():
    return load_weights().build_network()


@pytest.fixture(scope="module")
def observations(motion):
    return to_observations(make_mixed_frames(motion))


def predict_pose(network, context, noise, backend):
    return network.denoise(noise, torch.tensor([0.5]), network.encode_frames(context, backend), backend)


def compute_condition(network, observations):
    backend = network.make_batch_backend(observations.segment, causal=False)
    return network.encode_context(compute_features(observations), torch.zeros(1), backend).condition


def test_streaming_matches_causal_batch(network, observations):
    observations = observations.select_frames(slice(200, 260))
    batch_backend = network.make_batch_backend(observations.segment, causal=True)
    context = network.encode_context(compute_features(observations), torch.zeros(1), batch_backend)
    noise = torch.randn(1, 60, POSE_SIZE, generator=torch.Generator().manual_seed(0))
    window = network.config.window
    padded_segment = torch.nn.functional.pad(observations.segment[0], (window, 0), value=-1)
    slots = {}
    poses = []
    for index in range(60):
        state = StreamingState(slots)
        frame_index = torch.tensor([10**8 + index])  # over a month into the stream
        backend = network.make_streaming_backend(state, padded_segment[: window + index + 1], frame_index)
        frame_context = SequenceContext._make(values[:, index, None] for values in context)
        poses.append(predict_pose(network, frame_context, noise[:, index, None], backend))
        slots = state.next_slots
    expected = predict_pose(network, context, noise, batch_backend)
    assert torch.allclose(torch.cat(poses, 1), expected, atol=1e-3)


def test_shipped_global_context_depends_on_head_height(network, observations):
    lowered = observations._replace(head_position=observations.head_position - torch.tensor([0, 0, 0.1]))
    assert (compute_condition(network, observations) - compute_condition(network, lowered)).abs().max() > 0.05


def test_shipped_weights_are_under_16_mb():
    assert SHIPPED_WEIGHTS_PATH.stat().st_size < 16e6


def test_paper_configuration_parameter_count():
    with torch.device("meta"):
        network = MotionDenoiser(NETWORK_SIZES["paper"])
    assert 70e6 < sum(parameter.numel() for parameter in network.parameters()) < 110e6
