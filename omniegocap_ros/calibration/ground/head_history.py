"""The head's recent path, and the heights at which the wearer has walked."""

import math
from collections import deque
from itertools import islice
from operator import itemgetter

from omniegocap_ros.body.skeleton import FPS
from omniegocap_ros.calibration.ground.state import LEVEL_TOLERANCE_M, HeadSample

HISTORY_FRAMES = 2 * FPS
_SPEED_WINDOW_FRAMES = FPS // 3
_MIN_TRAVEL_SPEED_M_S = 0.25
_MIN_DESCENT_TRAVEL_M = 0.65  # within the history; bending over moves the head less
_MIN_DESCENT_UP_Z = 0.6
_MAX_WALKING_HEIGHT_COUNT = 8


class HeadHistory:
    """Answers queries about the last 2 s of head samples. A jump or a new segment discards the path."""

    def __init__(self) -> None:
        self.head: HeadSample  # the latest sample
        self.z = math.nan  # of `head`
        self.walking_z: float | None = None  # of the head, if the latest sample ends a window of gait
        self.is_continuous = False  # the latest sample continues the path
        self.vertical_jump_m = 0.0  # of the world, at the latest sample
        self.has_walked = False
        self.initial_standing_z = math.inf  # the head's z, if the wearer seemed to stand at the start
        self._positions: deque[list[float]] = deque(maxlen=HISTORY_FRAMES)
        self._walking_heights: deque[float] = deque(maxlen=_MAX_WALKING_HEIGHT_COUNT)  # the head's z on each level

    def add_sample(self, head: HeadSample, is_on_level: bool) -> None:
        """Append `head`. Its walking height is recorded unless the wearer `is_on_level`."""
        has_previous = bool(self._positions)
        self.is_continuous = has_previous and not head.jumped and head.segment == self.head.segment
        self.vertical_jump_m = head.position[2] - self.z if has_previous and head.jumped else 0.0
        if not self.is_continuous:
            self._positions.clear()
        self._positions.append(head.position)
        self.head = head
        self.z = head.position[2]
        self.walking_z = None
        if head.locomotion and head.locomotion.has_gait:
            self.walking_z = head.locomotion.head_z
            if not is_on_level and not self.is_at_walking_height(self.walking_z):
                self._walking_heights.append(self.walking_z)
            self.has_walked = True

    def is_at_walking_height(self, head_z: float) -> bool:
        """Whether the wearer has walked, or else started, at `head_z`. A descent to it is then not a crouch."""
        heights = self._walking_heights if self.has_walked else [self.initial_standing_z]
        return any(abs(head_z - height) < LEVEL_TOLERANCE_M for height in heights)

    def is_travelling(self) -> bool:
        """Whether the head has moved horizontally in the last third of a second."""
        frame_count = min(_SPEED_WINDOW_FRAMES, len(self._positions) - 1)
        return self.measure_travel(self._positions[-1 - frame_count]) * FPS > _MIN_TRAVEL_SPEED_M_S * frame_count

    def is_descending_from(self, head_z: float) -> bool:
        """Whether the head has recently been above `head_z`, and travels as on stairs."""
        return (
            self.head.up_z > _MIN_DESCENT_UP_Z
            and self.measure_travel(self._positions[0]) > _MIN_DESCENT_TRAVEL_M
            and self.is_travelling()
            and max(position[2] for position in self._positions) > head_z
        )

    def measure_travel(self, start: list[float]) -> float:
        """Return the horizontal distance in metres from `start` to the head."""
        position = self.head.position
        return math.hypot(position[0] - start[0], position[1] - start[1])

    def find_highest_position(self) -> list[float]:
        """Return the head's highest position in the history."""
        return max(self._positions, key=itemgetter(2))

    def compute_min_z(self, frame_count: int) -> float:
        """Return the head's lowest z in the last `frame_count` frames."""
        return min([position[2] for position in islice(reversed(self._positions), frame_count)])
