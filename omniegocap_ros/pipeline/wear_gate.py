"""Restricts both pipelines to the time in which the headset is worn."""

import math
from dataclasses import replace

import numpy as np

from omniegocap_ros.body.motion import Motion
from omniegocap_ros.body.skeleton import FPS
from omniegocap_ros.errors import InputError
from omniegocap_ros.pipeline.status_durations import StatusDurations
from omniegocap_ros.planning.occupied_space import WALKING_SPEED_M_PER_S
from omniegocap_ros.status import OK_STATUS, Status, StatusCode
from omniegocap_ros.tracking.frames import ResampledRow
from omniegocap_ros.tracking.removal_evidence import Stop
from omniegocap_ros.tracking.sample_router import SampleRouter
from omniegocap_ros.tracking.wear_detection import WearDetector, WearState, classify_wear, describe_head_state

_CODE_BY_STATE = {
    WearState.UNCONFIRMED: StatusCode.WEAR_UNCONFIRMED,
    WearState.RESTING: StatusCode.HEADSET_NOT_WORN,
    WearState.POSITION_FROZEN: StatusCode.HEAD_POSITION_FROZEN,
}
_LOST_STATES = (WearState.RESTING, WearState.POSITION_FROZEN)
_MAX_BUFFERED_MOTION_COUNT = 5 * FPS  # a vibrating headset neither rests nor is confirmed as worn
_ARM_REACH_M = 0.8  # from a headset in a hand to that person's head
_MAX_GROWTH_M = 2.0  # as for a stale occupied space, by default
_DONNING_DURATION_S = 2.0  # after a rest, the headset is in a hand for about this long


class WearGate:
    """Buffers the live bodies until the headset is known to be worn, and enlarges their radii while it may not be.

    With `keep_repeats` it always counts as worn.
    """

    def __init__(self, router: SampleRouter, missing_frames: StatusDurations) -> None:
        self.state = WearState.WORN if router.config.keep_repeats else WearState.UNCONFIRMED
        self.undetected_loss_s = 0.0
        self._router = router
        self._missing_frames = missing_frames
        self._detector = WearDetector(up_axis=_get_up_axis(router))
        self._suspected_loss: Stop | None = None
        self._rest_end_stamp = -math.inf
        self._is_donning = False
        self._buffered_motions: list[Motion] = []

    @property
    def is_lost(self) -> bool:
        """Whether the headset rests or its position is frozen."""
        return self.state in _LOST_STATES

    @property
    def state_start(self) -> float:
        """The stamp from which `state` applies. For a loss, it precedes the detection."""
        return self._detector.state_start

    def add_row(self, row: ResampledRow) -> bool:
        """Update `state`, and return whether it changed."""
        if self._router.config.keep_repeats:
            return False
        previous_state = self.state
        self.state = self._detector.update(row.stamp, row.head_pose, self._router.resampler.metres_per_unit, row.jumped)
        self._suspected_loss = self._detector.update_suspected_loss()
        if self.state == WearState.RESTING:
            self._rest_end_stamp = row.stamp
        self._is_donning = 0 < row.stamp - self._rest_end_stamp < _DONNING_DURATION_S
        if not self.is_lost:
            self.undetected_loss_s = 0.0
        elif previous_state == WearState.WORN:
            self.undetected_loss_s = row.stamp - self.state_start
        return self.state != previous_state

    def filter_motions(self, motions: list[Motion]) -> list[Motion]:
        """Return the buffered motions and `motions` if the headset is worn. Otherwise buffer `motions`."""
        if self._suspected_loss or self._is_donning:
            motions = [self._enlarge_radii(motion) for motion in motions]
        self._buffered_motions += motions
        if self.state == WearState.WORN:
            return self.release_motions()
        if (excess_count := len(self._buffered_motions) - _MAX_BUFFERED_MOTION_COUNT) > 0:
            self._missing_frames.add_frames(self.get_status(), excess_count)
            del self._buffered_motions[:excess_count]
        return []

    def release_motions(self) -> list[Motion]:
        """Remove and return the buffered motions."""
        motions = self._buffered_motions
        self._buffered_motions = []
        return motions

    def get_status(self) -> Status:
        return OK_STATUS if self.state == WearState.WORN else _describe_state(self.state)

    def get_warning(self) -> Status:
        """Return why the radii of the current body are enlarged, or `OK_STATUS`."""
        if self.state != WearState.WORN or not self._may_be_in_hand():
            return OK_STATUS
        cause = "was just picked up" if self._is_donning else "is as still as on a table"
        return Status(
            StatusCode.WEAR_UNCERTAIN, f"The headset {cause}, so it may not be worn. The error radii are enlarged."
        )

    def _may_be_in_hand(self) -> bool:
        return self._is_donning or (self._suspected_loss is not None and not self._suspected_loss.is_tentative)

    def _enlarge_radii(self, motion: Motion) -> Motion:
        """Cover a person who holds the headset, or who has walked away since it stopped."""
        stop = self._suspected_loss
        margin_m = 0.0
        if self._may_be_in_hand():
            margin_m = max(_ARM_REACH_M, stop.descent_m if stop else 0.0)
        if stop:
            elapsed_s = max(0.0, float(motion.stamps[0]) - stop.start_stamp)
            margin_m += min(WALKING_SPEED_M_PER_S * elapsed_s, _MAX_GROWTH_M)
        return replace(
            motion,
            radius95=motion.radius95 + margin_m,
            radius_margin=motion.radius_margin + margin_m,
            forecast_radius95=motion.forecast_radius95 + margin_m,
        )


def select_worn_rows(rows: np.ndarray, router: SampleRouter, missing_frames: StatusDurations) -> np.ndarray:
    """Return the `rows` (T,) in which the headset may be worn, and add the others to `missing_frames`.

    A segment starts after each removed interval. Raises `InputError` if no row remains.
    """
    if router.config.keep_repeats:
        return rows
    states = classify_wear(
        rows["stamp"], rows["head_pose"], router.resampler.metres_per_unit, rows["jumped"], up_axis=_get_up_axis(router)
    )
    for state in _LOST_STATES:
        missing_frames.add_frames(_describe_state(state), int(np.count_nonzero(states == state)))
    worn_indices = np.flatnonzero(~np.isin(states, _LOST_STATES))
    if not len(worn_indices):
        status = missing_frames.get_most_frequent_status()
        raise InputError(status.message, status.code)
    worn_rows = rows[worn_indices]
    worn_rows["segment"][1:] += np.cumsum(np.diff(worn_indices) > 1)
    return worn_rows


def _get_up_axis(router: SampleRouter) -> list[float] | None:
    return router.device.world_axes[:, 2].tolist() if router.device.gravity else None


def _describe_state(state: WearState) -> Status:
    return Status(_CODE_BY_STATE[state], describe_head_state(state))
