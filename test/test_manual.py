"""The manual agrees with the code: its links resolve, its references are complete, and its examples run."""

import re
import shutil
from dataclasses import fields
from xml.etree import ElementTree

import pytest
from scipy.spatial.transform import Rotation

from omniegocap_ros import api
from omniegocap_ros.simulation.synthetic_recording import FLOOR_Z_M
from omniegocap_ros.tracking.devices import list_preset_names
from omniegocap_ros.training.losses import LOSS_WEIGHTS
from support import DEMO_PATH, ROOT, make_sample_arrays

PAGE_PATHS = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
CODE_BLOCK_PATTERN = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
LINK_PATTERN = re.compile(r"\]\(([^)\s]+)\)")

# Verbatim from the manual of release 0.4.0.
RELEASE_0_4_0_EXAMPLE = """
from omniegocap_ros import api

motion = api.reconstruct("my_bag", height=1.75)  # settings are named as the options are
api.save(motion, "motion.bvh")  # api.load reads an npz back

# Rows of `time x y z qx qy qz qw`. A wrist or ankle has its own times, and may end at z.
recording = api.from_arrays(head, left_wrist=left, right_wrist=right, points=None)
motion = api.reconstruct(recording, device="openxr", floor=0)

live = api.Live(device="openxr", floor=0)
live.cue("left_wrist", stamp, pose)  # x y z, or x y z qx qy qz qw
for body in live.head(stamp, pose):  # a Motion of one frame for each frame that this completes
    print(body.joints[0], body.radius95[0])
print(live.status)  # why there is no body, if there is none
"""


def read_prose(path):
    return CODE_BLOCK_PATTERN.sub("", path.read_text())


def read_headings(path):
    return re.findall(r"^#+ (.+)$", read_prose(path), re.MULTILINE)


def read_anchors(path):
    """Return the anchors that GitHub generates for the headings."""
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in read_headings(path)}


def read_row_keys(path):
    """Return the inline code in the first cell of each table row."""
    cells = re.findall(r"^\|([^|]*)\|", read_prose(path), re.MULTILINE)
    return re.findall(r"`([^`]+)`", " ".join(cells))


def read_python_examples(path):
    return [code for language, code in CODE_BLOCK_PATTERN.findall(path.read_text()) if language == "python"]


def convert_to_openxr(samples):
    """Convert `samples` (N, 8) from ROS axes to OpenXR's, with the floor at y = 0."""
    R_openxr_ros = Rotation.from_matrix([[0, -1, 0], [0, 0, 1], [-1, 0, 0]])
    converted = samples.copy()
    converted[:, 1:4] = R_openxr_ros.apply(samples[:, 1:4] - [0, 0, FLOOR_Z_M])
    converted[:, 4:] = (R_openxr_ros * Rotation.from_quat(samples[:, 4:]) * R_openxr_ros.inv()).as_quat()
    return converted


@pytest.mark.parametrize("path", PAGE_PATHS, ids=lambda path: path.name)
def test_relative_links_and_anchors_resolve(path):
    broken_links = []
    for link in LINK_PATTERN.findall(read_prose(path)):
        if link.startswith("https://"):
            continue
        file_name, _, anchor = link.partition("#")
        target_path = path.parent / file_name if file_name else path
        if not target_path.exists() or (anchor and anchor not in read_anchors(target_path)):
            broken_links.append(link)
    assert broken_links == []


def test_readme_links_to_every_page():
    links = LINK_PATTERN.findall(read_prose(ROOT / "README.md"))
    assert {f"docs/{path.name}" for path in ROOT.glob("docs/*.md")} - set(links) == set()


def test_troubleshooting_lists_exactly_the_status_codes():
    codes = [key for key in read_row_keys(ROOT / "docs/troubleshooting.md") if not key.startswith("api.")]
    assert sorted(codes) == sorted(code.value for code in api.StatusCode)


def test_api_reference_has_a_heading_for_every_public_name():
    assert {f"`{name}`" for name in api.__all__} - set(read_headings(ROOT / "docs/api.md")) == set()


def test_api_reference_lists_every_public_member():
    documented_names = {key.partition("(")[0] for key in read_row_keys(ROOT / "docs/api.md")}
    field_names = {field.name for record in (api.Motion, api.RunSummary) for field in fields(record)}
    live_names = {name for name in vars(api.Live) if not name.startswith("_")}
    assert (field_names | live_names) - documented_names == set()


def test_every_preset_and_loss_is_listed():
    assert set(list_preset_names()) <= set(read_row_keys(ROOT / "docs/devices.md"))
    assert set(LOSS_WEIGHTS) <= set(read_row_keys(ROOT / "docs/method.md"))


def test_python_examples_run(tmp_path, monkeypatch):
    (tmp_path / "omniegocap_ros").mkdir()
    shutil.copy(DEMO_PATH, tmp_path / "omniegocap_ros")
    monkeypatch.chdir(tmp_path)
    for path in PAGE_PATHS:
        exec(compile("\n".join(read_python_examples(path)), path.name, "exec"), {})
    assert (tmp_path / "motion.bvh").exists()


def test_example_of_release_0_4_0_runs(tmp_path, monkeypatch):
    (tmp_path / "my_bag").mkdir()
    shutil.copy(DEMO_PATH, tmp_path / "my_bag")
    monkeypatch.chdir(tmp_path)
    samples = {name: convert_to_openxr(rows) for name, rows in make_sample_arrays(seconds=4).items()}
    variables = {
        "head": samples["head"],
        "left": samples["left_wrist"],
        "right": samples["right_wrist"],
        "stamp": samples["head"][0, 0],
        "pose": samples["head"][0, 1:],
    }
    exec(RELEASE_0_4_0_EXAMPLE, variables)
    assert variables["motion"].joints.shape[1:] == (22, 3)


def test_package_files_and_changelog_have_one_version():
    [version] = re.findall(r'^version = "(.+)"$', (ROOT / "pyproject.toml").read_text(), re.MULTILINE)
    assert ElementTree.parse(ROOT / "package.xml").findtext("version") == version
    assert read_headings(ROOT / "CHANGELOG.md")[1] == version
