import json
import re
import zlib
from base64 import urlsafe_b64decode
from datetime import date, timedelta
from functools import partial
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bridge_web import create_app
from bridge_web.formats.parts import source_numbered
from bridge_web.game import Game, Rule
from bridge_web.history import History, Run
from bridge_web.play import Play
from bridge_web.player import Player
from bridge_web.profile import FIRST_ID, Name, Profile
from bridge_web.records import Bests, Records
from bridge_web.score import Result, Score
from bridge_web.standings import Entry
from bridge_web.tallies import MOST_SOURCES, Tally
from bridge_web.web import store

from ..support.strategies import after_game, games
from ..support.visitor import COOKIE, Visitor
from ..support.world import OTHER_KEY

PROFILE = Profile(tuple(range(FIRST_ID, FIRST_ID + 8)), Name(1, "🦊" * 8))

json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda values: st.lists(values, max_size=3) | st.dictionaries(st.text(), values, max_size=3),
    max_leaves=5,
)


def decoded(cookie):
    """What anyone can read without the key."""
    payload = urlsafe_b64decode(cookie.lstrip(".").split(".")[0] + "==")
    return json.loads(zlib.decompress(payload) if cookie.startswith(".") else payload)


def signed(app, content):
    return app.session_interface.get_signing_serializer(app).dumps(content)


def rival_with(score, name=""):
    return Entry(Result(score, not score.won, player_id=2**32 - 1), Name(text=name))


def cookie_of(app, player):
    with app.test_request_context() as context:
        context.session["csrf_token"] = Random(0).randbytes(20).hex()
        store.save(player)
        return signed(app, dict(context.session))


def test_the_cookie_has_its_own_name_a_version_and_safe_flags(player):
    player.start("UDD")
    cookie = player.client.get_cookie(COOKIE)
    assert cookie.http_only
    assert cookie.same_site == "Lax"
    assert not cookie.secure
    assert decoded(cookie.value)["version"] == 1


@given(games, st.none() | st.dates(), st.none() | games.map(Score.of), st.lists(games, max_size=3))
def test_a_player_survives_the_round_trip(app, game, day, rival, earlier_games):
    records = Records()
    for earlier in earlier_games:
        records = records.add(earlier, 1, sets_bests=True)
    player = Player(
        Play("id", game, day or 7, day, rival and rival_with(rival)),
        records,
        profile=PROFILE,
        browser=1,
    ).reconciled()
    with app.test_request_context(headers={"Cookie": f"{COOKIE}={cookie_of(app, player)}"}):
        assert store.load() == player


@pytest.mark.parametrize("letters", ["", "U", "UU", "UUR", "UUQ"])
def test_nothing_tells_an_unplayed_step(app, letters):
    seen = set()
    for rest in "U" * 18, "D" * 18, "UD" * 9:
        player = Visitor(app)
        html = player.play("UD" + rest, letters).response.text
        content = decoded(player.cookie)
        content |= {
            name: len(content.get(name, ""))
            for name in ("game", "history", "profile", "tallies", "csrf_token")
        }
        html = re.sub(r'(?<=name="csrf_token" value=")[^"]+|<bdi.*?</bdi>', "", html)
        html = re.sub(
            r'(?<=name="turn" value=")\w+|(?<=/c/)[\w-]+',
            lambda m: str(len(m[0])),
            html,
        )
        seen.add((html, json.dumps(content)))
    assert len(seen) == 1


def test_the_sealed_game_is_not_merely_encoded(player):
    player.start("UDDUDUUDUD")
    assert b"UDD" not in urlsafe_b64decode(decoded(player.cookie)["game"] + "==")


def test_the_cookie_does_not_grow_with_attempts(app):
    huge = 10**12
    small = Play("0" * 12, Game("UDD"), 7)
    large = Play(
        "0" * 12,
        Game("U" * 20, Rule.CHECKPOINT, "U" * 20, huge, 20, 20),
        2**48 - 1,
        date.max,
        rival_with(Score(False, huge, huge), "\u0e01\u0e49" * 8),
    )
    assert len({len(decoded(cookie_of(app, Player(play)))["game"]) for play in (small, large)}) == 1


def test_the_cookie_stays_under_3200_bytes_with_everything_at_its_largest(app):
    huge = partial(Random(1).randrange, 10**11, 10**12)
    score = Score(True, huge(), huge())
    # Nobody's best game at every length takes a million attempts.
    bests = {rule: Bests({length: huge() % 10**6 for length in range(3, 21)}, 20) for rule in Rule}
    tallies = tuple(
        Tally(frozenset([source_numbered(huge() % 2**32)]), huge(), huge())
        for _ in range(MOST_SOURCES + 1)
    )
    records = Records(huge(), huge(), bests, huge(), tallies)
    history = History(runs=tuple(Run(day, day) for day in range(1, 100, 2)))
    for number in range(200):
        for bridge in date(2030, 1, 1) + timedelta(2 * number), huge():
            history = history.add(bridge, Result(score, False, True))
    player = Player(
        Play("id", Game("UDD"), date.max, date.max, rival_with(score)), records, history, PROFILE
    )
    assert len(cookie_of(app, player)) < 3100  # leaves room for the name and attributes


@pytest.mark.parametrize("day", [date.min, date(1999, 12, 31), date(2000, 1, 1), date.max])
@pytest.mark.parametrize("letters", ["U", "UUU"])
def test_a_daily_of_any_date_has_its_pages_and_its_link(app, player, friend, day, letters):
    player.cookie = cookie_of(app, Player(Play("id", Game("UUU").follow(letters), day, day)))
    assert [player.open(path).status for path in ("/new", "/daily", "/records", "/")] == [200] * 4
    assert friend.open(player.press("UUU"[len(letters) :]).link).has(f"[datetime='{day}']")


@pytest.mark.parametrize(
    "damage",
    [
        lambda app, cookie: "",
        lambda app, cookie: "garbage",
        lambda app, cookie: cookie[:-8],
        lambda app, cookie: cookie[:40] + cookie[41:],
        lambda app, cookie: signed(create_app({"SECRET_KEY": OTHER_KEY}), decoded(cookie)),
        lambda app, cookie: signed(app, decoded(cookie) | {"version": 2}),
        lambda app, cookie: signed(app, decoded(cookie) | {"game": "gAAAA"}),
        lambda app, cookie: signed(app, [1, 2]),
        lambda app, cookie: (
            app.session_interface.get_signing_serializer(app).make_signer().sign("{").decode()
        ),
    ],
)
def test_an_unusable_cookie_gives_a_start_page_that_works(app, player, damage):
    player.play("UDD", "U")
    player.cookie = damage(app, player.cookie)
    assert player.open().screen == "start"
    page = player.send(player.page.form(), length="3", replace="y")
    assert page.screen == "crossing"
    assert player.press("UUU").screen == "won"


def places_in(value, path=()):
    yield path
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from places_in(inner, (*path, key))


def with_value(content, path, value):
    if not path:
        return value
    return content | {path[0]: with_value(content[path[0]], path[1:], value)}


@given(
    st.data(),
    json_values
    | st.sampled_from([-1, 0, 10**400, "é", "9999-12-31", "0001-01-01", "1999-12-31", "\ud800"]),
)
@pytest.mark.slow
def test_a_signed_cookie_of_any_shape_is_handled(app, data, value):
    content = decoded(cookie_of(app, after_game(Player(), day=date(2030, 1, 1))))
    score = {"won": True, "attempts": 1, "slips": 0}
    content["records"] |= {"last_daily": {"day": "2029-12-31", "score": score}, "streak": 1}
    path = data.draw(st.sampled_from(list(places_in(content))))
    player = Visitor(app)
    player.cookie = signed(app, with_value(content, path, value))
    assert player.open().screen in ("start", "won")
    assert [player.open(path).status for path in ("/records", "/daily")] == [200, 200]
    assert player.send(player.open("/new").form(), length="3", replace="y").screen == "crossing"


@settings(max_examples=30)
@given(st.binary() | json_values.map(lambda value: json.dumps({"id": "", "game": value}).encode()))
def test_a_sealed_game_of_any_shape_gives_the_start_page(app, content):
    player = Visitor(app)
    player.cookie = signed(app, {"version": 1, "game": app.extensions["game_seal"].close(content)})
    assert player.open().screen == "start"


def test_damaged_records_and_a_damaged_game_are_lost_separately(app, player):
    player.play("UDD", "UDD")
    content = decoded(player.cookie)
    player.cookie = signed(app, content | {"records": 7})
    assert player.open().screen == "won"
    player.cookie = signed(app, content | {"game": 7})
    assert player.open("/records").stat("played") == 1


def test_the_chart_takes_any_number_of_attempts_from_an_older_cookie(app, player):
    last_daily = {"day": "2030-03-01", "score": {"won": True, "attempts": 10**400, "slips": 0}}
    player.cookie = signed(app, {"records": {"last_daily": last_daily, "streak": 1}})
    assert player.open("/records").text("#distribution tbody th") == "12+"
