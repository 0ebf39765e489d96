"""Drive a G1 through GMR and TWIST2. The argument is a tcp:// address or a motion's npz; see docs/humanoids.md."""

import json
import signal
import sys
import time
from collections.abc import Iterable, Iterator
from itertools import tee

import numpy as np
import redis
from general_motion_retargeting import GeneralMotionRetargeting
from scipy.spatial.transform import Rotation

from omniegocap_ros import api

PERIOD_S = 0.02
BLEND_STEP_COUNT = 50
PELVIS_HEIGHT_M = 0.793 / 0.9  # the G1's, divided by the scale that GMR applies to a human of 1.8 m
TOE_OFFSET_M = 0.05  # without it, the centre of mass is too far forward, and a standing robot drifts
INITIAL_IK_COUNT = 20
# TWIST2's action: forward and left velocity, height, roll, pitch, yaw rate, and 29 joint angles.
IDLE_LEG = [-0.2, 0, 0, 0.4, -0.2, 0]
IDLE_ACTION = np.r_[0, 0, 0.8, 0, 0, 0, IDLE_LEG, IDLE_LEG, 0, 0, 0, 0, 0.4, 0, 1.2, 0, 0, 0, 0, -0.4, 0, 1.2, 0, 0, 0]


def retarget_actions(targets: Iterable[api.BodyTarget]) -> Iterator[np.ndarray]:
    """Yield TWIST2's action (35,) for each target after the first, blending in from `IDLE_ACTION`."""
    retargeter = GeneralMotionRetargeting("smplx", "unitree_g1", actual_human_height=1.8, verbose=False)
    for name in ("left_foot", "right_foot"):
        retargeter.pos_offsets1[name][0] += TOE_OFFSET_M
    targets, targets_copy = tee(targets)
    frames = api.to_gmr_frames(targets_copy, PELVIS_HEIGHT_M)
    previous = None
    for index, (target, frame) in enumerate(zip(targets, frames, strict=True)):
        for _ in range(1 if previous else INITIAL_IK_COUNT):
            qpos = retargeter.retarget(dict(frame))
        rotation = Rotation.from_quat(np.roll(qpos[3:7], -1))
        if previous:
            stamp, position, previous_rotation = previous
            interval_s = max(target.stamp - stamp, PERIOD_S / 2)
            velocity = rotation.inv().apply(qpos[:3] - position) / interval_s
            yaw_rate = (previous_rotation.inv() * rotation).as_rotvec()[2] / interval_s
            action = np.r_[velocity[:2], qpos[2], rotation.as_euler("xyz")[:2], yaw_rate, qpos[7:]]
            yield IDLE_ACTION + min(index / BLEND_STEP_COUNT, 1) * (action - IDLE_ACTION)
        previous = (target.stamp, qpos[:3], rotation)


def send_action(client: redis.Redis, action: np.ndarray) -> None:
    values = {"body": action.tolist(), "hand_left": [0] * 7, "hand_right": [0] * 7, "neck": [0] * 2}
    entries = {f"action_{name}_unitree_g1_with_hands": json.dumps(value) for name, value in values.items()}
    client.mset(entries | {"t_action": round(1000 * time.time())})


def drive_robot(client: redis.Redis, source: str = "tcp://127.0.0.1:5556") -> None:
    is_live = source.startswith("tcp://")
    targets = api.receive_targets(source) if is_live else api.replay_targets(api.load(source))
    received_signals = []
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):  # none of them may interrupt the final blend
        signal.signal(number, lambda number, _: received_signals.append(number))
    action = IDLE_ACTION
    send_time = time.monotonic()
    try:
        for action in retarget_actions(targets):
            if received_signals:
                break
            if not is_live:
                send_time = max(send_time + PERIOD_S, time.monotonic())
                time.sleep(max(send_time - time.monotonic(), 0))
            send_action(client, action)
    finally:  # TWIST2 repeats the last action indefinitely, even if it is a step
        for idle_blend in np.linspace(action, IDLE_ACTION, BLEND_STEP_COUNT):
            send_action(client, idle_blend)
            time.sleep(PERIOD_S)


if __name__ == "__main__":
    drive_robot(redis.Redis(), *sys.argv[1:2])
