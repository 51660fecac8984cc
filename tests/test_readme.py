"""The README's table leads to code and tests that exist. .ci/run runs its commands and its test."""

import re
from operator import attrgetter

import pytest

from bridge_web import game
from bridge_web.web import forms, store
from bridge_web.web.views import game as views

from .support.paths import ROOT

ROWS = re.findall(r"\| (`.+`) \| `(test_\w+)` \|", (ROOT / "README.md").read_text("utf-8"))


@pytest.mark.parametrize(("code", "test"), ROWS)
def test_a_requirement_names_its_code_and_its_test(code, test):
    for name in re.findall("`(.+?)`", code):
        if name.endswith(".html"):
            assert (ROOT / "templates" / name).is_file()
        elif name in ("start", "answer"):
            assert getattr(views, name)
        elif name.startswith("store."):
            assert getattr(store, name.removeprefix("store."))
        else:
            assert attrgetter(name)(forms if "Form" in name else game)
    assert any(f"def {test}(" in path.read_text("utf-8") for path in ROOT.glob("tests/*/test_*.py"))
