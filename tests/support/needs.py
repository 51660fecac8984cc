import os

import pytest


def missing(reason):
    """Skip a test whose outside program is absent. CI installs them all, so there it fails."""
    if os.environ.get("CI") == "true":
        pytest.fail(reason)
    pytest.skip(reason)
