"""Counts frames by status code, for the notes on frames with no body or with a warning."""

from collections import Counter

from omniegocap_ros.body.skeleton import FPS
from omniegocap_ros.status import Status, StatusCode


class StatusDurations:
    """The frame count and the latest message of each status code."""

    def __init__(self) -> None:
        self._frame_counts: Counter[StatusCode] = Counter()
        self._messages: dict[StatusCode, str] = {}

    def add_frames(self, status: Status, frame_count: int = 1) -> None:
        """Count `frame_count` frames, unless `status` is OK."""
        if frame_count and not status.is_ok:
            self._frame_counts[status.code] += frame_count
            self._messages[status.code] = status.message

    def get_most_frequent_status(self) -> Status:
        """Return the status of the most frames. At least one frame must have been counted."""
        [(code, _)] = self._frame_counts.most_common(1)
        return Status(code, self._messages[code])

    def format_notes(self, label: str) -> list[str]:
        """Return one note for each code, such as `LABEL for 2.0 s (code): message`."""
        return [
            f"{label} for {frame_count / FPS:.1f} s ({code.value}): {self._messages[code]}"
            for code, frame_count in self._frame_counts.items()
        ]
