"""Imports point down: the entry, hosting/, web/, formats/, then the pure modules."""

import ast
import subprocess
import sys
from importlib.util import resolve_name

import pytest

from .support.paths import ROOT

PACKAGE = ROOT / "bridge_web"
ENTRY = {"bridge_web", "bridge_web.__init__", "bridge_web.__main__", "bridge_web.cli"}
LAYERS = ["entry", "hosting", "web", "formats", "pure"]
WEB_LIBRARIES = {"flask", "flask_wtf", "flask_compress", "jinja2", "werkzeug", "wtforms"}
IMPURE = {"os", "pathlib", "random", "secrets", "socket", "time", "gettext"}
SOURCES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts): path.read_text("utf-8")
    for path in sorted(PACKAGE.rglob("*.py"))
}


def imports_of(module):
    for node in ast.walk(ast.parse(SOURCES[module])):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), module.rpartition(".")[0])
            for name in (f"{base}.{alias.name}" for alias in node.names):
                yield name if name in SOURCES or f"{name}.__init__" in SOURCES else base


def layer_of(module):
    if module in ENTRY:
        return "entry"
    return next((layer for layer in LAYERS if module.split(".")[1] == layer), "pure")


@pytest.mark.parametrize("module", SOURCES)
def test_imports_point_down_and_only_the_web_layer_knows_flask(module):
    layer, imported = layer_of(module), set(imports_of(module))
    ours = {layer_of(name) for name in imported if name.startswith("bridge_web")}
    libraries = {name.partition(".")[0] for name in imported}
    assert ours <= set(LAYERS[LAYERS.index(layer) :])
    if module == "bridge_web.__init__":
        # It names Flask as the type of what `create_app` returns, and does not load it.
        libraries.remove("flask")
    if layer != "web":
        assert not libraries & WEB_LIBRARIES
    if layer in ("pure", "formats"):
        assert layer == "formats" or not libraries & {"io", "msgspec", "struct", "zlib"}
        assert not libraries & IMPURE
        assert not any(call in SOURCES[module] for call in (".now(", ".today("))


@pytest.mark.parametrize("module", [name for name in SOURCES if not name.endswith("__init__")])
def test_only_the_wiring_imports_a_blueprint(module):
    assert not [name for name in imports_of(module) if name.startswith("bridge_web.web.views")]


def test_the_rules_load_no_flask():
    program = "import sys, bridge_web.game; print('flask' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"
