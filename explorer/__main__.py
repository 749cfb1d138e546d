"""`python -m explorer` is `ensemble-explorer`."""

import sys

from explorer.cli import main

sys.exit(main())
