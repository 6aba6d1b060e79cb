"""`python -m utils.cli`, which works wherever the environment has been moved or named."""

from utils.cli.main import main

raise SystemExit(main())
