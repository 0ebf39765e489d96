"""Measure how often a recording's tracked hands leave the forecast, and the space that is sent to planners.

    python tools/evaluate_hand_forecast.py unity-controllers.csv unity 0

The arguments are the recording, its device preset, and its floor in metres. The recording is reconstructed live. Each
frame's space is compared with the tracker's raw position of each hand, interpolated at the later time.
"""

import sys

import numpy as np

from omniegocap_ros import api
from omniegocap_ros.body.capsules import Capsules
from omniegocap_ros.body.motion import Motion
from omniegocap_ros.body.skeleton import WRISTS
from omniegocap_ros.model.config import FORECAST_HORIZONS_S
from omniegocap_ros.planning.alignment import IDENTITY_ALIGNMENT
from omniegocap_ros.planning.occupied_space import PLANNER_UPDATE_INTERVAL_S, OccupiedSpace
from omniegocap_ros.tracking.events import Role
from omniegocap_ros.tracking.recording import Recording


def interpolate_hands(recording: Recording, motion: Motion, stamps: np.ndarray) -> np.ndarray:
    """Return the tracked positions (T, 2, 3) of both hands at `stamps`, in the frame of `motion`."""
    positions = []
    for role in (Role.LEFT_WRIST, Role.RIGHT_WRIST):
        samples = recording.get_samples(role)
        positions.append(np.column_stack([np.interp(stamps, samples[:, 0], values) for values in samples[:, 1:4].T]))
    return np.stack(positions, 1) @ motion.T_output_input[:3, :3].T


def report_miss_rates(recording: Recording, motion: Motion) -> None:
    frame_count = int(np.searchsorted(motion.stamps, motion.stamps[-1] - FORECAST_HORIZONS_S[-1]))
    spaces = [
        OccupiedSpace.from_motion(motion.select_frames(slice(frame, frame + 1)), IDENTITY_ALIGNMENT)
        for frame in range(frame_count)
    ]
    capsules_by_delay = {PLANNER_UPDATE_INTERVAL_S: [space.compute_swept_capsules() for space in spaces]}
    for index, horizon_s in enumerate(spaces[0].horizons):
        capsules_by_delay[horizon_s] = [Capsules(*(array[index] for array in space.capsules)) for space in spaces]
    for delay_s, capsules in sorted(capsules_by_delay.items()):
        hands = interpolate_hands(recording, motion, motion.stamps[:frame_count] + delay_s)
        is_outside = [
            frame_capsules.distance(points) > 0 for frame_capsules, points in zip(capsules, hands, strict=True)
        ]
        print(f"{delay_s:.2f} s ahead: a hand is outside the space in {100 * np.mean(is_outside):.1f}% of its samples")
    for horizon_s, radii in zip(FORECAST_HORIZONS_S, motion.forecast_radius95.swapaxes(0, 1), strict=True):
        print(f"{horizon_s:.2f} s ahead: the wrists' mean forecast radius is {radii[:, WRISTS].mean():.2f} m")


def main(path: str, device: str, floor: str) -> None:
    recording = api.read_source(path, api.Settings(device=device))
    report_miss_rates(recording, api.reconstruct(path, live=True, device=device, floor=float(floor)))


if __name__ == "__main__":
    main(*sys.argv[1:])
