"""Flow control for replay: the nodes report their progress, and the replay blocks while one lags."""

from collections.abc import Iterable

PROGRESS_TOPIC = "replay/progress"  # std_msgs/Header; frame_id is a stage, and stamp is the last one that it processed
HEAD_STAGES = ("calibration_node", "reconstruction_node")
PLANNER_STAGE = "planner_node"
BODY_STAGE = "body/state"  # reconstruction_node reports each body that it publishes, which is planner_node's input
MAX_LAG_S = 0.04  # of recorded time; well below body_timeout, and below the backlog at which a node skips
# A node whose best-effort input was lost reports no progress until it receives more. The timeout doubles with each
# retry, so that a node that is only slow receives too little input to skip any.
INITIAL_RETRY_TIMEOUT_S = 0.5
MAX_RETRY_COUNT = 4


class ProgressTracker:
    """Compares the last stamp that was sent to each node with the last one that it processed."""

    def __init__(self) -> None:
        self._stages: set[str] = set()
        self._sent_stamps: dict[str, float] = {}
        self._processed_stamps: dict[str, float] = {}
        self._retry_stamps: dict[str, list[float]] = {}  # the last sent stamp at each retry since the stage's report

    def add_stages(self, stages: Iterable[str]) -> None:
        """Wait for `stages` from now on."""
        self._stages.update(stages)

    def remove_stages(self, stages: Iterable[str]) -> None:
        """Do not wait for `stages` until they report again."""
        self._stages.difference_update(stages)

    def add_head_stamp(self, stamp: float) -> None:
        """Record that a message with `stamp` was published on the head's topic."""
        for stage in HEAD_STAGES:
            self._add_sent_stamp(stage, stamp)

    def add_report(self, stage: str, stamp: float) -> None:
        """Record a message of `PROGRESS_TOPIC`."""
        if stage == BODY_STAGE:
            self._add_sent_stamp(PLANNER_STAGE, stamp)
        else:
            self._stages.add(stage)
            self._processed_stamps[stage] = stamp
            self._retry_stamps.pop(stage, None)

    def get_retry_timeout(self, stage: str) -> float:
        """Return for how many seconds to wait for `stage` before `retry_stage`."""
        return INITIAL_RETRY_TIMEOUT_S * 2.0 ** len(self._retry_stamps.get(stage, ()))

    def retry_stage(self, stage: str) -> bool:
        """Assume that the unprocessed input of `stage` was lost. Return False if that exceeds `MAX_RETRY_COUNT`."""
        retry_stamps = self._retry_stamps.setdefault(stage, [])
        retry_stamps.append(self._sent_stamps[stage])
        return len(retry_stamps) <= MAX_RETRY_COUNT

    def find_blocking_stages(self) -> list[str]:
        """Return the lagging stages, without counting the input that was sent before a retry."""
        return [
            stage
            for stage in self.find_lagging_stages()
            if stage not in self._retry_stamps
            or abs(self._sent_stamps[stage] - self._retry_stamps[stage][-1]) > MAX_LAG_S
        ]

    def find_lagging_stages(self, max_lag_s: float = MAX_LAG_S) -> list[str]:
        """Return the stages whose unprocessed input spans more than `max_lag_s`, in either direction of time."""
        return [
            stage
            for stage, sent_stamp in self._sent_stamps.items()
            if stage in self._stages and abs(sent_stamp - self._processed_stamps[stage]) > max_lag_s
        ]

    def _add_sent_stamp(self, stage: str, stamp: float) -> None:
        self._sent_stamps[stage] = stamp
        self._processed_stamps.setdefault(stage, stamp)
