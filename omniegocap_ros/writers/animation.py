"""GIF and MP4 writers."""

import subprocess
from contextlib import suppress
from pathlib import Path

from PIL import Image

from omniegocap_ros.body.motion import Motion
from omniegocap_ros.errors import InputError
from omniegocap_ros.optional_imports import import_extra
from omniegocap_ros.progress import ProgressReporter
from omniegocap_ros.visualization.renderer import FigureRenderer

MAX_GIF_DURATION_S = 300
_GIF_FRAME_DURATION_MS = 60  # GIF frame durations are multiples of 10 ms
_GIF_PALETTE_SIZE = 64
_MP4_SIZE_PX = 480
_MP4_ENCODER_ARGUMENTS = ("-vcodec", "libx264", "-pix_fmt", "yuv420p", "-crf", "25")


def validate_gif_duration(duration_s: float) -> None:
    """Raise `InputError` if `duration_s` exceeds `MAX_GIF_DURATION_S`."""
    if duration_s > MAX_GIF_DURATION_S:
        raise InputError(
            f"The motion lasts {duration_s:.1f} s; the maximum for a GIF is {MAX_GIF_DURATION_S} s. "
            "Write an .mp4 file instead."
        )


def write_gif(motion: Motion, path: Path, progress: ProgressReporter = iter) -> None:
    """Render `motion` as a looping GIF, subsampled to one frame per 60 ms."""
    frame_count = len(motion.stamps)
    validate_gif_duration(frame_count / motion.frame_rate)
    renderer = FigureRenderer(motion)
    palette = renderer.render_frame(0).quantize(_GIF_PALETTE_SIZE)
    stride = _GIF_FRAME_DURATION_MS * motion.frame_rate / 1000
    image_count = int((frame_count - 1) / stride) + 1
    frame_indices = [int(image_index * stride) for image_index in range(image_count)]
    images = (
        renderer.render_frame(frame_index).quantize(palette=palette, dither=Image.Dither.NONE)
        for frame_index in progress(frame_indices)
    )
    first_image = next(images)
    first_image.save(path, save_all=True, append_images=images, duration=_GIF_FRAME_DURATION_MS, loop=0, optimize=False)


def write_mp4(motion: Motion, path: Path, progress: ProgressReporter = iter) -> None:
    """Render every frame of `motion` as an MP4 video. Requires the `video` extra."""
    imageio_ffmpeg = import_extra("imageio_ffmpeg", "video", "MP4")
    renderer = FigureRenderer(motion, _MP4_SIZE_PX)
    # imageio_ffmpeg.write_frames ignores the exit status, so it would return a truncated file on a full disk.
    command = [
        imageio_ffmpeg.get_ffmpeg_exe(),
        *f"-v error -y -f rawvideo -pix_fmt rgb24 -s {_MP4_SIZE_PX}x{_MP4_SIZE_PX}".split(),
        *("-r", str(motion.frame_rate), "-i", "-"),
        *_MP4_ENCODER_ARGUMENTS,
        str(path.resolve()),
    ]
    # The exit status reports a broken pipe.
    with suppress(BrokenPipeError), subprocess.Popen(command, stdin=subprocess.PIPE) as encoder:
        assert encoder.stdin is not None
        for frame_index in progress(list(range(len(motion.stamps)))):
            encoder.stdin.write(renderer.render_frame(frame_index).tobytes())
    if exit_status := encoder.wait():
        raise OSError(f"ffmpeg failed with exit status {exit_status}")
