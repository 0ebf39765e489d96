"""The `omniegocap` command: argument parsing and console output."""
