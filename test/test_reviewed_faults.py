"""Faulty and unusual inputs that earlier releases refused or misread. They are external data."""

import pytest

from omniegocap_ros import api
from support import get_shared_path


def reconstruct_fault(name, **settings):
    return api.reconstruct(get_shared_path(f"inputs/faults/{name}"), **settings)


@pytest.mark.parametrize(
    "name",
    [
        "HMDPosX.csv",
        "first-row-zeros.csv",
        "hash-in-note.csv",
        "iso-time.csv",
        "microseconds-cp1252.csv",
        "microseconds-greek-mu.csv",
        "time-in-days.csv",
        "time-in-ticks.csv",
        "tum-with-comment.txt",
        "upper-case.csv",
        "utf-16.txt",
    ],
)
def test_table_dialect_gives_its_two_seconds(name):
    assert len(reconstruct_fault(name, floor=0).stamps) in (59, 60)


@pytest.mark.parametrize(
    ("name", "settings", "duration_range_s"),
    [
        ("chair-then-stands.csv", {"floor": 0}, (14.5, 15)),
        ("pulls-a-cart.csv", {"floor": 0}, (9.5, 10)),
        ("wheelchair.csv", {"floor": 0, "height": 1.75}, (10.5, 11)),
        ("wheelchair.csv", {"height": 1.75, "live": True}, (9.5, 11)),
        ("table-then-worn.csv", {"height": 1.75}, (7, 8)),
        ("worn-then-table.csv", {"height": 1.75}, (4.5, 5.5)),
    ],
)
def test_unusual_wearer_has_a_body_while_the_headset_is_worn(name, settings, duration_range_s):
    min_duration_s, max_duration_s = duration_range_s
    assert min_duration_s <= len(reconstruct_fault(name, **settings).stamps) / 30 <= max_duration_s
