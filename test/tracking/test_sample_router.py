"""Frame resolution and resampling, without the network."""

import numpy as np
import pytest

from omniegocap_ros.tracking.config import InputConfig
from omniegocap_ros.tracking.drop_statistics import SampleCounters
from omniegocap_ros.tracking.events import Channel, Role
from omniegocap_ros.tracking.frames import UNSEEN_CUE, CueState, ResampledCue, ResampledRow, stack_rows
from omniegocap_ros.tracking.sample_router import SampleRouter

HEAD_CHANNEL = Channel(Role.HEAD, "odom", "headset")
HEAD_POSE = (1, 0, 1.5, 0, 0, 0, 1)


def make_router(**settings):
    return SampleRouter(InputConfig(keep_repeats=True, **settings))


def resample_events(router, events, stamps):
    """Send each (channel, pose) of `events` at each of `stamps`, and return the structured rows."""
    return stack_rows(
        row for stamp in stamps for channel, pose in events for row in router.add_pose(channel, stamp, pose)
    )


@pytest.mark.parametrize(("foot_frame", "expected"), [("head", [1.1, 0, 1.2]), ("world", [0.1, 0, -0.3])])
def test_foot_frame_overrides_the_frame_id_of_ankles_only(foot_frame, expected):
    pose = (0.1, 0, -0.3, 0, 0, 0, 0)
    events = [(Channel(role, "unknown"), pose) for role in (Role.LEFT_WRIST, Role.LEFT_ANKLE)]
    rows = resample_events(make_router(foot_frame=foot_frame), [*events, (HEAD_CHANNEL, HEAD_POSE)], np.arange(5) / 30)
    cues = rows["cues"][-1]
    assert cues["state"][Role.LEFT_WRIST] == CueState.UNSEEN
    assert cues["state"][Role.LEFT_ANKLE] == CueState.POSITION_ONLY
    assert cues["pose"][Role.LEFT_ANKLE, :3] == pytest.approx(expected)


@pytest.mark.parametrize(("world_frame", "name", "expected_x"), [(None, "map", 11), ("odom", "odom", 1)])
def test_world_frame_selects_the_target_of_a_tf_head(world_frame, name, expected_x):
    router = make_router(head_topic="tf:headset", world_frame=world_frame)
    router.add_pose(Channel(Role.TF_STATIC, "map", "odom"), 0.0, (10, 0, 0, 0, 0, 0, 1))
    rows = resample_events(router, [(Channel(Role.TF, "odom", "headset"), HEAD_POSE)], np.arange(3) / 30)
    assert router.world_frame == name
    assert rows["head_pose"][:, 0] == pytest.approx([expected_x] * 3)


def test_cue_is_dropped_after_its_tf_edge_expires():
    router = make_router()
    router.add_pose(Channel(Role.TF, "odom", "camera"), 0.0, HEAD_POSE)
    events = [(Channel(Role.LEFT_WRIST, "camera"), (0.3, 0, 0, 0, 0, 0, 1)), (HEAD_CHANNEL, HEAD_POSE)]
    states = resample_events(router, events, np.arange(45) / 30)["cues"]["state"][:, Role.LEFT_WRIST]
    assert (states[1:30] == CueState.FULL_POSE).all()
    assert (states[36:] == CueState.UNSEEN).all()
    assert router.unresolved_frames == {"camera"}


@pytest.mark.parametrize(("device", "expected_indices"), [("generic", [5]), ("monocular", [])])
def test_vertical_jump_is_flagged_only_if_the_scale_is_known(device, expected_indices):
    router = make_router(device=device)
    before = resample_events(router, [(HEAD_CHANNEL, HEAD_POSE)], np.arange(5) / 30)
    after = resample_events(router, [(HEAD_CHANNEL, (1, 0, 1.8, 0, 0, 0, 1))], np.arange(5, 10) / 30)
    rows = np.concatenate([before, after])
    assert np.flatnonzero(rows["jumped"]).tolist() == expected_indices
    assert not rows["segment"].any()


def test_stacked_rows_preserve_every_field():
    cue = ResampledCue(state=CueState.FULL_POSE, pose=range(1, 8), spread=8.0, ray=range(9, 12))
    row = ResampledRow(stamp=12.0, segment=13, jumped=True, head_pose=range(14, 21), cues=[UNSEEN_CUE] * 3 + [cue])
    stacked = stack_rows([row, row])[1]
    for name in ("stamp", "segment", "jumped", "head_pose"):
        assert np.array_equal(stacked[name], getattr(row, name))
    for name in ("state", "pose", "spread", "ray"):
        assert np.array_equal(stacked["cues"][name], [getattr(cue, name) for cue in row.cues])


@pytest.mark.parametrize(
    "resolving_channel", [Channel(Role.HEAD, "map", "headset"), Channel(Role.TF_STATIC, "odom", "map")]
)
def test_tf_problem_ends_when_the_frame_resolves(resolving_channel):
    router = make_router()
    resample_events(router, [(HEAD_CHANNEL, HEAD_POSE), (Channel(Role.LEFT_WRIST, "map"), HEAD_POSE)], [0, 0.03])
    assert router.describe_cue_problems(SampleCounters()) == ["TF has no transform from 'map' to 'odom'."]
    router.add_pose(resolving_channel, 0.06, HEAD_POSE)
    assert not router.describe_cue_problems(SampleCounters())
