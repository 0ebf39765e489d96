import numpy as np
import torch

from omniegocap_ros.model.features import compute_features
from omniegocap_ros.model.weights import load_weights
from omniegocap_ros.reconstruction.graphs.llvm_runtime import LlvmRuntime
from omniegocap_ros.reconstruction.live.context_updater import MAX_PENDING_FRACTION, MAX_PENDING_FRAMES, ContextUpdater
from solver_inputs import make_mixed_frames, to_observations


def test_context_equals_the_causal_context_of_a_recent_frame(motion):
    weights = load_weights()
    network = weights.build_network()
    observations = to_observations(make_mixed_frames(motion))
    backend = network.make_batch_backend(observations.segment, causal=True)
    expected = network.encode_context(compute_features(observations), torch.zeros(1), backend)
    buffers = {"height": np.zeros(1, np.float32)}
    updater = ContextUpdater(LlvmRuntime(weights), buffers)
    for index in range(len(motion.stamps)):
        buffers["network_inputs"] = expected.inputs[:, index, None].numpy()
        buffers["segment"] = observations.segment[:, index, None].numpy()
        updater.add_frame()
        max_lag = min(int(MAX_PENDING_FRACTION * (index + 1)), MAX_PENDING_FRAMES - 1)
        recent_conditions = expected.condition[0, index - max_lag : index + 1].numpy()
        assert np.abs(recent_conditions - buffers["condition"][0]).max(1).min() < 1e-4, index
