import numpy as np
import pytest
import torch

from omniegocap_ros.body.body_model import load_open_body
from omniegocap_ros.model.features import compute_features
from omniegocap_ros.model.weights import load_weights
from omniegocap_ros.reconstruction import chunking
from omniegocap_ros.reconstruction.offline_solver import OfflineSolver
from solver_inputs import make_mixed_frames, to_observations
from support import compute_distance


@pytest.fixture(scope="module")
def frames(motion):
    frames = make_mixed_frames(motion).select_frames(np.arange(1300) % len(motion.stamps))
    return frames._replace(segment=np.zeros_like(frames.segment))


def test_chunking_and_thread_count_do_not_change_the_output(frames, monkeypatch):
    solver = OfflineSolver(load_weights(), load_open_body(), steps=2, seed=0)
    monkeypatch.setattr(chunking, "MIN_CHUNK_FRAMES", 2000)
    expected = solver.solve_frames(frames)
    monkeypatch.setattr(chunking, "MIN_CHUNK_FRAMES", 100)
    monkeypatch.setattr(chunking, "CHUNK_TO_MARGIN_RATIO", 2)
    chunked = solver.solve_frames(frames)
    assert compute_distance(chunked.joints, expected.joints).max() < 1e-3
    monkeypatch.setenv("OMP_NUM_THREADS", "3")
    assert np.array_equal(solver.solve_frames(frames).joints, chunked.joints)


def test_shape_pooled_in_chunks_equals_that_of_the_whole_sequence(frames):
    weights = load_weights()
    network = weights.build_network()
    observations = to_observations(frames)
    backend = network.make_batch_backend(observations.segment, causal=False)
    expected = network.encode_context(compute_features(observations), torch.zeros(1), backend).betas[0, 0]
    actual = OfflineSolver(weights, load_open_body(), steps=1, seed=0).solve_frames(frames).open_betas[0]
    np.testing.assert_allclose(actual, expected, rtol=0, atol=1e-4)
