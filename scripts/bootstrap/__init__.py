"""The set-up shared by run, test and bench. Standard library only.

This file and those three must parse on any Python, so that an old one gets the message below.
"""

import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        "Ensemble Explorer needs Python 3.11 or later, and this is Python "
        + sys.version.split()[0]
        + ". Start the script with a newer one, as in: python3.12 "
        + sys.argv[0]
    )
