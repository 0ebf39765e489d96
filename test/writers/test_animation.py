import resource

import imageio_ffmpeg
import pytest
from PIL import Image
from writer_support import FRAME_COUNT, subsample_motion

from omniegocap_ros import api
from omniegocap_ros.writers import animation


def test_gif_is_subsampled_to_60_ms_frames(tmp_path, motion):
    with Image.open(*api.save(subsample_motion(motion), tmp_path / "a.gif")) as gif:
        assert gif.n_frames == 7
        assert len(gif.convert("RGB").getcolors()) > 10


def test_gif_over_the_maximum_duration_is_rejected(tmp_path, motion, monkeypatch):
    monkeypatch.setattr(animation, "MAX_GIF_DURATION_S", 13)
    with pytest.raises(api.InputError, match="14.0 s.* 13 s"):
        api.save(motion, tmp_path / "a.gif")


def test_mp4_encoder_failure_is_an_error(tmp_path, motion):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        with pytest.raises(OSError, match="a.mp4: ffmpeg"):
            api.save(subsample_motion(motion), tmp_path / "a.mp4")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert list(tmp_path.iterdir()) == []


def test_mp4_has_every_frame(tmp_path, motion):
    frame_count, _ = imageio_ffmpeg.count_frames_and_secs(*api.save(subsample_motion(motion), tmp_path / "a.mp4"))
    assert frame_count == FRAME_COUNT
