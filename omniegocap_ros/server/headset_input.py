"""The state machine that turns the pages' messages into one wearer's samples. It takes the time as an argument."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from omniegocap_ros.planning.config import DEFAULT_BODY_TIMEOUT_S
from omniegocap_ros.server import protocol
from omniegocap_ros.server.access import RateLimiter
from omniegocap_ros.server.page_clock import MAX_OFFSET_ERROR_S, PageClock
from omniegocap_ros.server.samples import HeadsetSample, convert_frame
from omniegocap_ros.status import OK_STATUS, Status, StatusCode
from omniegocap_ros.tracking.drop_statistics import MAX_HEAD_GAP_S

MAX_SAMPLE_DELAY_S = 0.5
# After a loss, this gap makes every consumer start a new segment, even if the world moved too little to be detected.
MIN_LOSS_DURATION_S = MAX_HEAD_GAP_S + 0.05

NO_WEARER_STATUS = Status(
    StatusCode.HEAD_NOT_RECEIVED, "No headset is streaming. Open the page in the headset's browser, and press Start."
)
_LOSS_MESSAGES = {
    "hidden": "Tracking is lost: the headset was removed, or the page is hidden.",
    "blurred": "Tracking is paused while the headset's system menu is open.",
    "emulated": "Tracking is lost: the headset cannot measure its position. Check the room's lighting.",
    "recentered": "The headset's space was recentered. Tracking restarts.",
    "disconnected": "Tracking is lost: the connection to the headset dropped. The page reconnects automatically.",
    "clock": "The headset's clock jumped. Tracking restarts.",
}


class InputListener:
    """Receives the wearer's input on the server's event loop. The methods must not block."""

    def on_wearer_change(self) -> None:
        """Handle the start of a page other than the previous one, which may be worn by another person."""

    def on_sample(self, sample: HeadsetSample) -> None:
        """Handle the poses and buttons of one display frame. The stamps increase."""

    def on_input_status(self, status: Status) -> None:
        """Handle a change of the input's status. Unless it is OK, no current sample exists."""


@dataclass(eq=False)
class PageState:
    """The state of one socket."""

    rate_limiter: RateLimiter
    clock: PageClock = field(default_factory=PageClock)


class HeadsetInput:
    """Admits one wearer at a time, validates and stamps that page's frames, and detects lost tracking."""

    def __init__(self, listeners: Sequence[InputListener], timeout_s: float = DEFAULT_BODY_TIMEOUT_S) -> None:
        self.status = NO_WEARER_STATUS
        self.drop_counts: Counter[str] = Counter()  # by reason
        self.sample_count = 0
        self.delay_s = 0.0  # from the capture of the last sample to its arrival
        self._listeners = listeners
        self._timeout_s = timeout_s
        self._wearer: PageState | None = None
        self._wearer_page_id: str | None = None  # kept after the wearer has left
        self._last_stamp = -math.inf
        self._resume_stamp = -math.inf

    def handle_text(self, page: PageState, text: str | bytes, now: float) -> bool:
        """Process a socket message that arrived at `now`. Return False if it is a refused request to be the wearer."""
        if not page.rate_limiter.admit_message(now):
            self.drop_counts["over the rate limit"] += 1
            return True
        if len(text) > protocol.MAX_MESSAGE_LENGTH:
            self.drop_counts["too large"] += 1
            return True
        message = protocol.decode_page_message(text) if isinstance(text, str) else None
        match message:
            case None:
                self.drop_counts["malformed"] += 1
            case protocol.Start():
                return self._start_wearer(page, message.page_id)
            case protocol.Pong():
                self._synchronize_clock(page, message, now)
            case _ if page is not self._wearer:
                self.drop_counts["not from the wearer"] += 1
            case protocol.Frame():
                self._add_frame(page, message, now)
            case protocol.Loss():
                self._report_loss(message.reason)
            case protocol.Stop():
                self._wearer = None
                self._interrupt_tracking(NO_WEARER_STATUS)
        return True

    def remove_page(self, page: PageState) -> None:
        """Handle the closing of a socket."""
        if page is self._wearer:
            self._wearer = None
            self._report_loss("disconnected")

    def check_timeout(self, now: float) -> None:
        """Report lost tracking if the last sample is older than the timeout. Call this periodically."""
        if self.status.is_ok and now - self._last_stamp > self._timeout_s:
            message = f"Tracking is lost: no pose from the headset for over {self._timeout_s:g} s."
            self._set_status(Status(StatusCode.HEAD_TIMEOUT, message))

    def _start_wearer(self, page: PageState, page_id: str) -> bool:
        # The same page may reconnect before its previous socket has timed out.
        if self._wearer is not None and page_id != self._wearer_page_id:
            return False
        self._wearer = page
        self._interrupt_tracking(Status(StatusCode.HEAD_NOT_RECEIVED, "Waiting for the headset's first pose."))
        if self._wearer_page_id not in (None, page_id):
            for listener in self._listeners:
                listener.on_wearer_change()
        self._wearer_page_id = page_id
        return True

    def _synchronize_clock(self, page: PageState, pong: protocol.Pong, now: float) -> None:
        is_streaming = page is self._wearer and now - self._last_stamp < MIN_LOSS_DURATION_S
        if page.clock.add_exchange(pong.server_time, pong.page_time, now, is_streaming) and is_streaming:
            self._report_loss("clock")

    def _add_frame(self, page: PageState, frame: protocol.Frame, now: float) -> None:
        if page.clock.offset_s is None:
            self.drop_counts["before clock synchronization"] += 1
            return
        stamp = frame.time + page.clock.offset_s
        delay_s = now - stamp
        if delay_s < -MAX_OFFSET_ERROR_S or stamp <= self._last_stamp:
            self.drop_counts["out of order or in the future"] += 1
            return
        if stamp < self._resume_stamp:
            return
        if delay_s > self._timeout_s:
            message = f"The headset's poses arrive over {self._timeout_s:g} s late. Check its network connection."
            self._set_status(Status(StatusCode.SAMPLES_DELAYED, message))
        else:
            self._set_status(OK_STATUS)
        if delay_s > max(MAX_SAMPLE_DELAY_S, self._timeout_s):
            self.drop_counts["too late"] += 1
            return
        self._last_stamp = stamp
        self.delay_s = delay_s
        self.sample_count += 1
        sample = convert_frame(frame, stamp)
        for listener in self._listeners:
            listener.on_sample(sample)

    def _report_loss(self, reason: str) -> None:
        self._interrupt_tracking(Status(StatusCode.HEAD_TIMEOUT, _LOSS_MESSAGES[reason]))

    def _interrupt_tracking(self, status: Status) -> None:
        self._resume_stamp = self._last_stamp + MIN_LOSS_DURATION_S
        self._set_status(status)

    def _set_status(self, status: Status) -> None:
        if status != self.status:
            self.status = status
            for listener in self._listeners:
                listener.on_input_status(status)
