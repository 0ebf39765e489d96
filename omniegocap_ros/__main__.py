"""`python -m omniegocap_ros` is the `omniegocap` command; torchrun starts it this way."""

from omniegocap_ros.cli.main import main

raise SystemExit(main())
