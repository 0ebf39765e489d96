"""The page in Chromium, with IWER as the headset. Each state's screenshot is left in pytest's temporary directory."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright
from scipy.spatial.transform import Rotation

from omniegocap_ros import api
from omniegocap_ros.geometry.rigid_transforms import compose_poses, invert_pose
from omniegocap_ros.server.samples import Controls, HandControls
from omniegocap_ros.simulation.webxr_frames import iterate_frame_messages
from server_support import SERVER_START_TIME_S, TIMEOUT_S, make_reach_samples, wait_until
from support import DEMO_PATH, ROOT, compute_distance

CHROMIUM_PATH = shutil.which("chromium")
CHROMIUM_FLAGS = ["--enable-unsafe-swiftshader", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
IWER_PATH = ROOT / "node_modules/iwer/build/iwer.min.js"
VIEWPORT = {"width": 720, "height": 480}
SCENE_ROWS = slice(100, 390)  # between the status and the legend
BELOW_HEAD_ROWS = slice(175, None)  # of the scene, for a standing wearer in the mirror
FRAME_PERIOD_S = 1 / 30
MAX_JOINT_ERROR_M = 0.005

expect.set_options(timeout=1000 * TIMEOUT_S)
pytestmark = pytest.mark.skipif(not CHROMIUM_PATH, reason="requires chromium")
requires_iwer = pytest.mark.skipif(not IWER_PATH.exists() and not os.environ.get("CI"), reason="requires `npm ci`")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM_PATH, args=CHROMIUM_FLAGS)


@pytest.fixture
def open_page(browser):
    """Return a function that opens a URL. The pages must raise no error, and load only from the server."""
    context = browser.new_context(viewport=VIEWPORT, ignore_https_errors=True)
    context.set_default_timeout(1000 * TIMEOUT_S)
    problems = []
    context.on("weberror", lambda event: problems.append(event.error))
    context.on("request", lambda request: "://127.0.0.1:" in request.url or problems.append(request.url))
    context.on("console", lambda message: is_script_error(message) and problems.append(message.text))

    def open_url(url, script=""):
        page = context.new_page()
        page.add_init_script(script=script)
        page.goto(str(url))
        return page

    yield open_url
    context.close()
    assert problems == []


def is_script_error(message):
    return message.type == "error" and not message.text.startswith(("Failed to load resource", "WebSocket connection"))


def take_screenshot(page, path):
    """Return the pixels (H, W, 3) of the scene."""
    page.screenshot(path=path)
    return np.array(Image.open(path).convert("RGB"), int)[SCENE_ROWS]


def count_seen_pixels(pixels):
    red, green, blue = pixels.T
    return ((red > 1.3 * green) & (green > 1.5 * blue) & (red > 110)).sum()


def count_inferred_pixels(pixels):
    return ((np.ptp(pixels, axis=-1) < 25) & (pixels.min(-1) > 120)).sum()


class EmulatedHeadset:
    """A page with IWER. Each frame advances its clock and the server's together."""

    def __init__(self, open_page, service, input_mode):
        self.service = service
        self.time = 0.0
        self._server_time_offset_s = service.now
        scripts = [IWER_PATH, Path(__file__).with_name("emulated-headset.js")]
        self.page = open_page(service.url, "\n".join(path.read_text() for path in scripts))
        self.page.evaluate("mode => { headset.device.primaryInputMode = mode }", input_mode)
        self.status = self.page.get_by_role("status")
        self._T_ray_by_side = {side: self._read_ray_offset(side) for side in ("left", "right")}

    def _read_ray_offset(self, side):
        matrix = np.reshape(self.page.evaluate("side => headset.getRayOffset(side)", side), (4, 4)).T
        return invert_pose([*matrix[:3, 3], *Rotation.from_matrix(matrix[:3, :3]).as_quat()])

    def press_start(self):
        self.page.get_by_role("button", name="Start").click()

    def run_frame(self, frame=None, draw=False):
        """Run one display frame, with the poses of a controller `frame` message if there is one."""
        self.time += FRAME_PERIOD_S
        self.service.now = self._server_time_offset_s + self.time
        arguments = {"time": self.time, "head": frame and frame["head"], "rays": {}, "draw": draw}
        for side, T_tracker_ray in self._T_ray_by_side.items() if frame else ():
            arguments["rays"][side] = list(compose_poses(frame[side]["grip"], T_tracker_ray)) if side in frame else None
        self.page.evaluate("frame => headset.runFrame(frame)", arguments)

    def stream_frame(self, frame, draw=False):
        """Run one display frame, and wait until the server has processed its sample."""
        sample_count = len(self.service.listener.samples)
        self.run_frame(frame, draw)
        wait_until(lambda: len(self.service.listener.samples) > sample_count)

    def skip_frames(self, count=10):
        for _ in range(count):
            self.run_frame()


def start_wearer(open_page, service, input_mode):
    headset = EmulatedHeadset(open_page, service, input_mode)
    expect(headset.status).to_contain_text("No headset is streaming")
    headset.press_start()
    expect(headset.status).to_contain_text("Waiting for the headset's first pose")
    return headset


@requires_iwer
@pytest.mark.parametrize(("input_mode", "device"), [("hand", "openxr"), ("controller", "openxr-controllers")])
def test_emulated_headset_gives_the_body_of_the_api(open_page, service, tmp_path, input_mode, device):
    samples = make_reach_samples(device)
    headset = start_wearer(open_page, service, input_mode)
    for frame in iterate_frame_messages(samples, as_hands=False):
        headset.stream_frame(frame)

    expected = api.reconstruct(api.from_arrays(**samples), live=True, device=device, floor=0)
    actual = api.Motion.concatenate(service.listener.motions)
    assert len(expected.stamps) > 80
    assert expected.observed[:, :2].any(0).all()
    assert actual.stamps[0] == pytest.approx(SERVER_START_TIME_S + FRAME_PERIOD_S, abs=1e-3)
    assert np.array_equal(actual.observed, expected.observed)
    assert compute_distance(actual.joints, expected.joints).max() < MAX_JOINT_ERROR_M
    # The margins cover a wrongly chosen preset or offset, so they depend on the preset of the raw poses.
    network_radii = [motion.radius95 - motion.radius_margin for motion in (actual, expected)]
    assert np.allclose(*network_radii, atol=MAX_JOINT_ERROR_M)
    has_joints = [hand.joints is not None for hand in service.listener.samples[-1].hands]
    assert has_joints == [input_mode == "hand"] * 2
    assert not service.input.drop_counts
    print(f"Largest joint error: {1000 * compute_distance(actual.joints, expected.joints).max():.3f} mm")

    headset.run_frame(draw=True)
    pixels = take_screenshot(headset.page, tmp_path / "mirror.png")
    assert count_seen_pixels(pixels) > 100
    assert count_inferred_pixels(pixels) > 500


@requires_iwer
def test_each_loss_removes_the_body_and_starts_a_segment(open_page, service, tmp_path):
    frames = iterate_frame_messages(make_reach_samples("openxr-controllers"), as_hands=False)
    headset = start_wearer(open_page, service, "controller")
    motions = service.listener.motions

    def resume_tracking():
        segment = motions[-1].segment[0] if motions else -1
        while not motions or motions[-1].segment[0] == segment:
            headset.stream_frame(next(frames))
        expect(headset.status).to_contain_text("Tracking.")

    def lose_tracking(name, script, message):
        headset.page.evaluate(script)
        headset.run_frame()
        expect(headset.status).to_contain_text(message)
        assert service.listener.controls[-1] == Controls()
        headset.run_frame(draw=True)
        take_screenshot(headset.page, tmp_path / f"{name}.png")

    headset.page.evaluate("""() => {
        headset.device.controllers.right.updateButtonValue("a-button", 1);
        headset.device.controllers.right.updateButtonValue("trigger", 0.5);
        headset.device.controllers.right.updateAxes("thumbstick", 0.25, -1);
    }""")
    resume_tracking()
    expected_controls = HandControls(trigger=0.5, primary=True, stick_left=-0.25, stick_forward=1)
    assert expected_controls in [controls.right for controls in service.listener.controls]

    def is_right_hand_on_the_right():
        """Only the head and the raised right hand are seen. A mirror shows that hand on the wearer's right."""
        headset.page.evaluate("time => headset.runFrame({ time, rays: {}, draw: true })", headset.time)
        pixels = take_screenshot(headset.page, tmp_path / "mirror.png")
        left_count, right_count = map(count_seen_pixels, np.hsplit(pixels[BELOW_HEAD_ROWS], 2))
        return left_count == 0 and right_count > 20

    wait_until(is_right_hand_on_the_right)

    for name, script, undo_script, message in [
        ("blurred", "updateVisibilityState('visible-blurred')", "updateVisibilityState('visible')", "system menu"),
        ("hidden", "updateVisibilityState('hidden')", "updateVisibilityState('visible')", "was removed"),
    ]:
        lose_tracking(name, f"headset.device.{script}", message)
        headset.skip_frames()
        headset.page.evaluate(f"headset.device.{undo_script}")
        resume_tracking()

    lose_tracking("emulated", "headset.isPositionEmulated = true", "cannot measure its position")
    headset.skip_frames()
    headset.page.evaluate("headset.isPositionEmulated = false")
    resume_tracking()

    # Only the event is emulated: a new origin that is too close to be detected must start a segment too.
    lose_tracking("recentered", "headset.device[IWER.P_DEVICE].pendingReferenceSpaceReset = true", "recentered")
    headset.skip_frames()
    resume_tracking()

    headset.page.evaluate("headset.sockets.at(-1).close()")
    wait_until(
        lambda: any("connection to the headset dropped" in status.message for status in service.listener.statuses)
    )
    expect(headset.status).to_contain_text("Waiting for the headset's first pose")
    headset.skip_frames()
    resume_tracking()
    assert service.listener.wearer_change_count == 0

    second_headset = EmulatedHeadset(open_page, service, "controller")
    second_headset.press_start()
    expect(second_headset.page.get_by_role("alert")).to_contain_text("Another headset is streaming")
    expect(second_headset.page.get_by_role("button", name="Start")).to_be_visible()
    take_screenshot(second_headset.page, tmp_path / "refused.png")
    headset.stream_frame(next(frames))

    headset.page.evaluate("headset.device.activeSession.end()")
    expect(headset.status).to_contain_text("No headset is streaming")
    headset.run_frame(draw=True)
    take_screenshot(headset.page, tmp_path / "start.png")


@requires_iwer
def test_paired_laptop_shows_the_live_body_and_its_overlays(open_page, service, tmp_path):
    laptop = open_page(service.url.origin())
    laptop.get_by_label("Pairing code").fill("wrong")
    laptop.get_by_role("button", name="Pair").click()
    expect(laptop.get_by_role("alert")).to_contain_text("The pairing code is wrong")
    take_screenshot(laptop, tmp_path / "pairing.png")
    laptop.get_by_label("Pairing code").fill(service.server.credentials.pairing_code)
    laptop.get_by_role("button", name="Pair").click()
    expect(laptop.get_by_role("status")).to_contain_text("No headset is streaming")
    expect(laptop.get_by_role("button", name="Start")).to_be_hidden()
    assert count_inferred_pixels(take_screenshot(laptop, tmp_path / "waiting.png")) == 0

    headset = start_wearer(open_page, service, "hand")
    frames = iterate_frame_messages(make_reach_samples("openxr"), as_hands=False)
    while not service.listener.motions:
        headset.stream_frame(next(frames))
    wait_until(lambda: count_inferred_pixels(take_screenshot(laptop, tmp_path / "body.png")) > 500)
    previous_pixels = take_screenshot(laptop, tmp_path / "body.png")
    assert count_seen_pixels(previous_pixels) > 100
    for label in ("Forecast", "Error radii", "Occupied space"):
        laptop.get_by_label(label).check()
        pixels = take_screenshot(laptop, tmp_path / f"{label}.png")
        assert (pixels != previous_pixels).any(-1).sum() > 100, label
        previous_pixels = pixels

    service.server.credentials.token = "the token after a restart"
    headset.page.evaluate("headset.sockets.at(-1).close()")
    expect(headset.page.get_by_label("Pairing code")).to_be_visible()
    expect(laptop.get_by_role("status")).to_contain_text("connection to the headset dropped")
    assert count_inferred_pixels(take_screenshot(laptop, tmp_path / "dropped.png")) == 0


def test_view_command_shows_the_selected_frame(open_page, tmp_path):
    command = [sys.executable, "-m", "omniegocap_ros", "view", DEMO_PATH, "--no-browser", "--port", "0"]
    # A background job ignores SIGINT, and the viewer process would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as viewer:
        try:
            url = next(line for line in viewer.stdout if "Viewing at" in line).split()[2].rstrip(";")
            assert url.startswith("http://127.0.0.1:")
            page = open_page(url)
            page.get_by_label("Play").uncheck()
            page.get_by_label("Frame").fill("255")
            expect(page.locator("#time")).to_have_text("8.50 s")
            expect(page.get_by_label("Forecast")).to_be_disabled()
            wait_until(lambda: count_inferred_pixels(take_screenshot(page, tmp_path / "recorded.png")) > 500)
            assert count_seen_pixels(take_screenshot(page, tmp_path / "recorded.png")) > 100
            assert page.request.get(f"{url}/session", headers={"Host": "example.test"}).status == 403
        finally:
            viewer.send_signal(signal.SIGINT)
    assert viewer.returncode == 0
