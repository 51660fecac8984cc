from pathlib import Path

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
STATIC = ROOT / "static"
FIXTURES = ROOT / "tests" / "fixtures"
