"""The interval at which a stream's setup is scored."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from omniegocap_ros.calibration.setup.live import LiveSetupScorer
from omniegocap_ros.geometry.rigid_transforms import IDENTITY_POSE
from omniegocap_ros.status import OK_STATUS, Status, StatusCode
from omniegocap_ros.tracking.frames import UNSEEN_CUE, CueState, ResampledRow

ROW = ResampledRow(stamp=0.0, segment=0, jumped=False, head_pose=IDENTITY_POSE, cues=[UNSEEN_CUE] * 4)
SEEN_CUE = replace(UNSEEN_CUE, state=CueState.POSITION_ONLY)


def list_block_sizes(rows, status):
    sizes = []
    assessment = SimpleNamespace(status=status)

    def add_rows(block):
        sizes.append(len(block))
        return assessment

    scorer = LiveSetupScorer(SimpleNamespace(assessment=assessment, add_rows=add_rows), earlier_rows=[ROW] * 3)
    for row in rows:
        scorer.add_row(row)
    return sizes


def test_unconfirmed_setup_is_scored_twice_a_second():
    assert list_block_sizes([ROW] * 301, Status(StatusCode.SETUP_UNCONFIRMED, "")) == [4] + [15] * 20


@pytest.mark.parametrize("change", [{"jumped": True}, {"segment": 1}, {"cues": [UNSEEN_CUE, SEEN_CUE] * 2}])
def test_interval_of_a_confirmed_setup_grows_until_the_input_changes(change):
    assert list_block_sizes([ROW] * 1200, OK_STATUS)[-2:] == [150, 150]
    later_row = replace(ROW, **change | {"jumped": False})
    sizes = list_block_sizes([ROW] * 1200 + [replace(ROW, **change)] + [later_row] * 50, OK_STATUS)
    assert sizes[-2:] == [15, 15]
