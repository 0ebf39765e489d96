from collections import defaultdict
from pathlib import Path

import pytest

from omniegocap_ros.errors import InputError
from omniegocap_ros.mocap.split_index import IndexEntry, read_split_index


@pytest.mark.parametrize(
    "text",
    [
        "clip,split\na,train\nb,test\n",
        "\ufeffClip; Split\r\n\r\na; Train\r\nb; TEST\r\n",
        "split\tnote\tclip\ntrain\t\ta\ntest\tfast\tb",
    ],
    ids=["commas", "spreadsheet-export", "tabs-and-extra-column"],
)
def test_split_index_accepts_common_dialects(tmp_path, text):
    (tmp_path / "index.csv").write_text(text, encoding="utf-8")
    assert read_split_index(tmp_path / "index.csv") == {"a": IndexEntry(split="train"), "b": IndexEntry(split="test")}


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        ("", "clip and split"),
        ("name,split\na,train", "'name'.*clip and split"),
        ("clip,split\na,val", "'a' is 'val'.*train, validation, test"),
        ("clip,split\na", "'a' is ''"),
        ("clip,split,fps\na,train,0", "fps of 'a' is '0'"),
        ("clip;split;fps\na;train;59,94", "fps of 'a' is '59,94'"),
        ("clip,split\na,train\na,test", "'a' has two rows"),
    ],
)
def test_invalid_split_index_error_names_the_value(tmp_path, text, expected_message):
    (tmp_path / "index.csv").write_text(text)
    with pytest.raises(InputError, match=expected_message):
        read_split_index(tmp_path / "index.csv")


def test_missing_index_is_rejected(tmp_path):
    with pytest.raises(InputError, match="absent.csv.*cmu"):
        read_split_index(tmp_path / "absent.csv")


def test_packaged_index_is_not_shadowed_by_a_directory_and_splits_by_subject(tmp_path, monkeypatch):
    (tmp_path / "cmu").mkdir()
    monkeypatch.chdir(tmp_path)
    entries = read_split_index(Path("cmu"))
    assert entries["79_01"] == IndexEntry(split="train", fps=60)
    assert entries["73_01"].duplicate_of.startswith("70_")
    splits_by_subject = defaultdict(set)
    for name, entry in entries.items():
        splits_by_subject[name.split("_")[0]].add(entry.split)
    assert all(len(splits) == 1 for splits in splits_by_subject.values())


def test_column_name_may_use_spaces_for_underscores(tmp_path):
    (tmp_path / "index.csv").write_text("Clip,Split,Duplicate Of\nb,train,a")
    assert read_split_index(tmp_path / "index.csv")["b"].duplicate_of == "a"
