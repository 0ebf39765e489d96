from types import SimpleNamespace

import pytest
import torch

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.model.guidance import compute_error_radii

NETWORK_RADIUS_M = 0.06


def compute_radii(seen, miss_m):
    observations = SimpleNamespace(
        head_position=torch.zeros(3),
        cue_position=torch.zeros(sk.CUE_COUNT, 3),
        seen=torch.tensor(seen),
        spread=torch.full((sk.CUE_COUNT,), sk.BASE_SPREAD_M),
        ray=torch.zeros(sk.CUE_COUNT, 3),
    )
    joints = torch.zeros(sk.JOINT_COUNT, 3)
    log_radius = torch.full((sk.JOINT_COUNT,), NETWORK_RADIUS_M).log()
    return compute_error_radii(log_radius, joints, joints + torch.tensor([miss_m, 0, 0]), observations)


@pytest.mark.parametrize(
    ("miss_m", "is_seen", "is_widened"), [(0.015, True, False), (0.1, True, True), (0.1, False, False)]
)
def test_missed_cue_widens_only_its_own_limb(miss_m, is_seen, is_widened):
    seen = [is_seen, False, False, False]
    growth = compute_radii(seen, miss_m) - compute_radii(seen, miss_m=0.0)
    assert (growth > 0.001).nonzero().ravel().tolist() == ([sk.SHOULDERS[0], sk.ELBOWS[0]] if is_widened else [])


def test_only_the_elbow_of_a_seen_wrist_includes_unknown_proportions():
    radii = compute_radii([True, False, True, False], miss_m=0.0)
    assert (radii > NETWORK_RADIUS_M + 0.001).nonzero().ravel().tolist() == [sk.ELBOWS[0]]
    assert radii[sk.ELBOWS[0]] == pytest.approx(0.1)
