"""Scores the setup of a stream in blocks, because a block costs about as much as one row."""

from omniegocap_ros.body.skeleton import FPS
from omniegocap_ros.calibration.setup.scorer import SetupScorer
from omniegocap_ros.tracking.frames import CueState, ResampledRow, stack_rows

_INTERVAL_ROWS = FPS // 2
_MAX_INTERVAL_ROWS = 5 * FPS
_INTERVAL_FRACTION = 0.25  # of the rows since the evidence last changed in kind, so that one block adds little to it


class LiveSetupScorer:
    """Scores the first row at once, with `earlier_rows`, and then twice a second, or less often once confirmed."""

    def __init__(self, scorer: SetupScorer, earlier_rows: list[ResampledRow]) -> None:
        self.assessment = scorer.assessment
        self._scorer = scorer
        self._rows = list(earlier_rows)
        self._interval_rows = 0.0
        self._confirmed_row_count = 0
        self._segment = -1
        self._unseen_wrist_indices = [0, 1]

    def add_row(self, row: ResampledRow) -> None:
        """Buffer `row`, and update `assessment` if that is due."""
        self._rows.append(row)
        # A new hand, a gap or a jump may show a fault that the earlier rows could not.
        if self._unseen_wrist_indices:
            self._record_seen_wrists(row)
        if row.jumped or row.segment != self._segment:
            self._segment = row.segment
            self._restore_interval()
        if len(self._rows) < self._interval_rows:
            return
        self.assessment = self._scorer.add_rows(stack_rows(self._rows))
        self._confirmed_row_count = self._confirmed_row_count + len(self._rows) if self.assessment.status.is_ok else 0
        self._interval_rows = min(
            max(_INTERVAL_FRACTION * self._confirmed_row_count, _INTERVAL_ROWS), _MAX_INTERVAL_ROWS
        )
        self._rows = []

    def _record_seen_wrists(self, row: ResampledRow) -> None:
        indices = [index for index in self._unseen_wrist_indices if row.cues[index].state == CueState.UNSEEN]
        if indices != self._unseen_wrist_indices:
            self._unseen_wrist_indices = indices
            self._restore_interval()

    def _restore_interval(self) -> None:
        self._confirmed_row_count = -len(self._rows)
        self._interval_rows = min(self._interval_rows, _INTERVAL_ROWS)
