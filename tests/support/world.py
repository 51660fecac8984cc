"""The chance and the time that a test's apps are given, through `create_app`."""

from datetime import date, datetime

from jinja2 import BytecodeCache, StrictUndefined

from bridge_web import create_app, daily
from bridge_web.seal import Seal

KEY = "a key that only the tests ever use"
OTHER_KEY = "another key that only the tests use"
SEAL = Seal([KEY], "link")
TODAY = date(2030, 3, 1)
NOON = f"{TODAY}T12:00+09:00"


class CompiledTemplates(BytecodeCache):
    """Tests build many apps, and each would otherwise compile every template again."""

    def __init__(self):
        self.compiled = {}

    def load_bytecode(self, bucket):
        if bucket.key in self.compiled:
            bucket.bytecode_from_string(self.compiled[bucket.key])

    def dump_bytecode(self, bucket):
        self.compiled[bucket.key] = bucket.bytecode_to_string()


class World:
    def __init__(self):
        self._templates = CompiledTemplates()
        self.reset()

    def reset(self):
        self.lay_bridge("")
        self.set_time(NOON)

    def lay_bridge(self, bridge):
        """Choose the next bridge. Past its end, the upper pane always holds."""
        self._sides = iter(bridge)

    def set_time(self, moment):
        self.now = datetime.fromisoformat(moment)

    @property
    def today(self):
        return daily.day_at(self.now)

    @property
    def todays_bridge(self):
        return daily.bridge_for(self.today, KEY)

    def app(self, **config):
        app = create_app(
            {"SECRET_KEY": KEY} | config,
            draw=lambda: int(next(self._sides, "U") == "U"),
            clock=lambda: self.now,
        )
        # A misspelt name in one of the game's templates then fails a test.
        app.jinja_env.undefined = StrictUndefined
        app.jinja_env.bytecode_cache = self._templates
        return app


world = World()
