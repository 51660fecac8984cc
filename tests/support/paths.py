import json
from pathlib import Path

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
STATIC = ROOT / "static"
FIXTURES = ROOT / "tests" / "fixtures"
RELEASED_BYTES = json.loads((FIXTURES / "bytes-8a341e8.json").read_text("utf-8"))
