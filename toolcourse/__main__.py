"""`python -m toolcourse`, which works wherever the environment has been moved or named."""

from toolcourse.main import main

raise SystemExit(main())
