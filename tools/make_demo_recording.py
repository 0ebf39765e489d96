"""Regenerate the bundled demo recording from the synthetic recording."""

from omniegocap_ros.cli.demo import DEMO_RECORDING_PATH
from omniegocap_ros.messages.playback import iterate_playback_messages
from omniegocap_ros.simulation.synthetic_recording import make_synthetic_recording
from omniegocap_ros.writers.mcap_bag import write_messages


def main() -> None:
    write_messages(iterate_playback_messages(make_synthetic_recording()), DEMO_RECORDING_PATH)


if __name__ == "__main__":
    main()
