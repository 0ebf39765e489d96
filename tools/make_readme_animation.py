"""Regenerate docs/demo.webp: the live reconstruction of the bundled synthetic recording."""

from pathlib import Path

from omniegocap_ros import api
from omniegocap_ros.body.skeleton import FPS
from omniegocap_ros.cli.demo import DEMO_RECORDING_PATH
from omniegocap_ros.visualization.renderer import FigureRenderer

OUTPUT_PATH = Path(__file__).parents[1] / "docs" / "demo.webp"
SKIPPED_FRAME_COUNT = 2 * FPS  # the wearer stands still at first
FRAME_STRIDE = 2
IMAGE_SIZE_PX = 360
WEBP_QUALITY = 45


def main() -> None:
    motion = api.reconstruct(DEMO_RECORDING_PATH, live=True).select_frames(slice(SKIPPED_FRAME_COUNT, None))
    renderer = FigureRenderer(motion, IMAGE_SIZE_PX)
    first_image, *images = map(renderer.render_frame, range(0, len(motion.stamps), FRAME_STRIDE))
    duration_ms = round(1000 * FRAME_STRIDE / FPS)
    # Only key frames (kmax=1): lossy blending with the previous frame leaves blocks on the body.
    first_image.save(
        OUTPUT_PATH, save_all=True, append_images=images, duration=duration_ms, quality=WEBP_QUALITY, kmax=1
    )
    print(f"Wrote {OUTPUT_PATH}: {OUTPUT_PATH.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
