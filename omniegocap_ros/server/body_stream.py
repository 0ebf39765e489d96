"""Reconstructs the wearer's body from the headset's samples, and passes it to listeners."""

from collections.abc import Callable
from dataclasses import replace

from omniegocap_ros.body.motion import Motion
from omniegocap_ros.pipeline.config import Settings
from omniegocap_ros.pipeline.live import LivePipeline
from omniegocap_ros.server.config import FLOOR_HEIGHT_M, HAND_PRESET
from omniegocap_ros.server.headset_input import NO_WEARER_STATUS, InputListener
from omniegocap_ros.server.samples import (
    CONTROLLER_PRESET,
    HEAD_CHANNEL,
    WORLD_FRAME,
    WRIST_CHANNELS,
    Controls,
    HeadsetSample,
)
from omniegocap_ros.status import OK_STATUS, Status
from omniegocap_ros.tracking.devices import load_device_preset


class BodyListener:
    """An output of `serve`. Every method is called on the server's event loop, and must not block."""

    def on_body(self, motion: Motion) -> None:
        """Handle one frame, at `output_rate`. Held frames arrive together, so compare the stamp with the clock."""

    def on_status(self, status: Status, warning: Status) -> None:
        """Handle a change of either. Unless `status` is OK, there is no current body; `warning` degrades a body."""

    def on_controls(self, stamp: float, controls: Controls) -> None:
        """Handle the buttons of each headset sample. When the input is lost, they are reported as released."""

    async def run_output(self, read_clock: Callable[[], float]) -> None:
        """Run periodic output until it is cancelled at shutdown. `read_clock` is the clock of the stamps."""


class BodyStream(InputListener):
    """Runs the live pipeline. The device is fixed, and the floor is the headset's unless `settings` has one."""

    def __init__(self, settings: Settings, listeners: list[BodyListener]) -> None:
        floor = FLOOR_HEIGHT_M if settings.floor is None else settings.floor
        self._settings = replace(settings, device=HAND_PRESET, trust_setup=True, floor=floor, world_frame=WORLD_FRAME)
        self._pipeline = LivePipeline.from_settings(self._settings)
        self._first_segment = 0  # of the current pipeline, so that the segments of all wearers increase
        self._last_segment = -1
        self._listeners = listeners
        self._hand_spreads_m = self._pipeline.router.device.cue_spread.tolist()
        self._controller_spreads_m = load_device_preset(CONTROLLER_PRESET).cue_spread.tolist()
        self._input_status = NO_WEARER_STATUS
        self._reported_statuses = (NO_WEARER_STATUS, OK_STATUS)
        self._last_stamp = 0.0

    def on_wearer_change(self) -> None:
        self._pipeline = LivePipeline.from_settings(self._settings)
        self._first_segment = self._last_segment + 1

    def on_sample(self, sample: HeadsetSample) -> None:
        self._last_stamp = sample.stamp
        for channel, hand in zip(WRIST_CHANNELS, sample.hands, strict=True):
            if hand:
                spreads_m = self._hand_spreads_m if hand.joints else self._controller_spreads_m
                self._pipeline.router.set_cue_spread(channel.role, spreads_m[channel.role])
                self._pipeline.process_event((channel, sample.stamp, hand.wrist))
        motions = self._pipeline.process_event((HEAD_CHANNEL, sample.stamp, sample.head)).motions
        motions = [replace(motion, segment=motion.segment + self._first_segment) for motion in motions]
        if motions:
            self._last_segment = int(motions[-1].segment[0])
        # After a loss, the pipeline's status describes the time before it until the next body.
        if not self._input_status.is_ok:
            self._report_status(self._input_status)
        elif not (status := self._pipeline.get_status()).is_ok or motions:
            self._report_status(status)
        for listener in self._listeners:
            if self._input_status.is_ok:
                listener.on_controls(sample.stamp, sample.controls)
            for motion in motions:
                listener.on_body(motion)

    def on_input_status(self, status: Status) -> None:
        self._input_status = status
        if not status.is_ok:
            self._report_status(status)
            for listener in self._listeners:
                listener.on_controls(self._last_stamp, Controls())

    def _report_status(self, status: Status) -> None:
        statuses = (status, self._pipeline.get_warning() if status.is_ok else OK_STATUS)
        if statuses != self._reported_statuses:
            self._reported_statuses = statuses
            for listener in self._listeners:
                listener.on_status(*statuses)
