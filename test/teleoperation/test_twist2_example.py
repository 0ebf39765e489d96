"""The exit of examples/drive_twist2.py. GMR and Redis are replaced, because no registry has GMR."""

import json
import runpy
import signal
import sys
import time
from types import SimpleNamespace

import numpy as np
import pytest

from omniegocap_ros import api
from omniegocap_ros.body import skeleton as sk
from support import ROOT
from teleoperation_support import make_walking_frame

EXIT_SIGNALS = [signal.SIGINT, signal.SIGTERM, signal.SIGHUP]
SIGNAL_ACTION_INDICES = (70, 80)  # while walking, and during the final blend


class PelvisRetargeter:
    def __init__(self, *_, **__):
        self.pos_offsets1 = {"left_foot": [0], "right_foot": [0]}

    def retarget(self, frame):  # GMR defines this name
        return np.r_[frame["pelvis"][0], 1, 0, 0, 0, np.zeros(29)]


@pytest.fixture
def twist2_example(monkeypatch):
    monkeypatch.setitem(sys.modules, "redis", SimpleNamespace(Redis=object))
    monkeypatch.setitem(
        sys.modules, "general_motion_retargeting", SimpleNamespace(GeneralMotionRetargeting=PelvisRetargeter)
    )
    monkeypatch.setattr(time, "sleep", lambda _: None)
    handlers = {number: signal.signal(number, signal.default_int_handler) for number in EXIT_SIGNALS}
    yield SimpleNamespace(**runpy.run_path(str(ROOT / "examples/drive_twist2.py")))
    for number, handler in handlers.items():
        signal.signal(number, handler)


@pytest.mark.parametrize("signal_number", EXIT_SIGNALS)
def test_signal_blends_to_the_idle_action(twist2_example, tmp_path, signal_number):
    api.save(api.Motion.concatenate([make_walking_frame(index / sk.FPS) for index in range(120)]), tmp_path / "a.npz")
    actions = []

    def record_action(entries):
        actions.append(json.loads(entries["action_body_unitree_g1_with_hands"]))
        if len(actions) in SIGNAL_ACTION_INDICES:
            assert signal.getsignal(signal_number) is not signal.default_int_handler
            signal.raise_signal(signal_number)

    twist2_example.drive_robot(SimpleNamespace(mset=record_action), str(tmp_path / "a.npz"))
    assert actions[SIGNAL_ACTION_INDICES[0] - 1][0] > 0.5
    assert len(actions) == SIGNAL_ACTION_INDICES[0] + twist2_example.BLEND_STEP_COUNT
    assert actions[-1] == pytest.approx(twist2_example.IDLE_ACTION)
