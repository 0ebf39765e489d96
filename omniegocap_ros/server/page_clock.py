"""Estimates the offset of a page's clock from ping round trips, so that capture times keep their transport delay."""

from collections import deque
from typing import NamedTuple

_WINDOW_EXCHANGE_COUNT = 20
MAX_SLEW_PER_EXCHANGE_S = 0.0005
MAX_OFFSET_ERROR_S = 0.05  # beyond the bounds of an exchange; more means that a clock was stepped or suspended


class _Exchange(NamedTuple):
    round_trip_s: float
    offset_s: float


class PageClock:
    """Converts a page's times to the server's clock, with an error of at most half the shortest recent round trip."""

    def __init__(self) -> None:
        self.offset_s: float | None = None  # the server's time minus the page's
        self._exchanges: deque[_Exchange] = deque(maxlen=_WINDOW_EXCHANGE_COUNT)

    def add_exchange(self, sent_time: float, page_time: float, received_time: float, is_streaming: bool) -> bool:
        """Update `offset_s` from one round trip, and return whether the previous offset was contradicted.

        While `is_streaming`, the offset otherwise changes gradually, so that the stamps stay smooth.
        """
        if received_time < sent_time:
            return False
        exchange = _Exchange(
            round_trip_s=received_time - sent_time, offset_s=(sent_time + received_time) / 2 - page_time
        )
        max_error_s = exchange.round_trip_s / 2 + MAX_OFFSET_ERROR_S
        is_contradicted = self.offset_s is not None and abs(exchange.offset_s - self.offset_s) > max_error_s
        if is_contradicted:
            self._exchanges.clear()
        self._exchanges.append(exchange)
        best_offset_s = min(self._exchanges).offset_s
        if self.offset_s is None or is_contradicted or not is_streaming:
            self.offset_s = best_offset_s
        else:
            correction_s = best_offset_s - self.offset_s
            self.offset_s += max(-MAX_SLEW_PER_EXCHANGE_S, min(MAX_SLEW_PER_EXCHANGE_S, correction_s))
        return is_contradicted
