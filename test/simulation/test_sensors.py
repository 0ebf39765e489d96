import numpy as np
import pytest
import torch

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.simulation.ground_truth import GroundTruthBatch
from omniegocap_ros.simulation.sensors import FULL_VIEW_CAMERA, SensorModel, is_in_view, simulate_observations


def test_camera_tilted_down_sees_only_the_point_below():
    ahead_below_behind = torch.tensor([[[[1.0, 0, 0], [0.3, 0, -0.5], [-1, 0, -1]]]])
    assert is_in_view(ahead_below_behind, torch.tensor([[0.8, 0.5, 0, 1.0, 4]])).tolist() == [[[False, True, False]]]


def test_latency_delays_cues_within_each_segment():
    joints = torch.zeros(1, 20, sk.JOINT_COUNT, 3)
    joints[0, :, :, 0] = torch.arange(20)[:, None] / sk.FPS  # 1 m/s
    truth = GroundTruthBatch(
        rotations=torch.eye(3).repeat(1, 20, sk.JOINT_COUNT, 1, 1),
        joints=joints,
        contacts=torch.zeros(1, 20, 4),
        segment=torch.arange(20)[None] // 10,
        offsets=torch.zeros(1, sk.JOINT_COUNT, 3),
        height=torch.ones(1),
        arm_span=torch.ones(1),
    )
    sensor = SensorModel(FULL_VIEW_CAMERA, cue_offset_std=0, cue_latency_s=0.05)
    observations, _ = simulate_observations(truth, [sensor], np.random.default_rng(0))
    lag_m = (joints[0, :, sk.WRISTS[0]] - observations.cue_position[0, :, 0])[:, 0]
    assert lag_m[[0, 5, 10, 15]].tolist() == pytest.approx([0, 0.05, 0, 0.05], abs=1e-5)
