"""Every game counts once, over any order of playing and merging."""

from dataclasses import dataclass, field, replace
from datetime import timedelta
from itertools import count
from random import Random

import pytest

from bridge_web.formats import game_cookie, parts, records_link
from bridge_web.history import History
from bridge_web.player import Player
from bridge_web.profile import FIRST_ID, Profile
from bridge_web.records import Records
from bridge_web.tallies import MOST_SOURCES, Kind, Source, total_of
from bridge_web.transfer import Transfer

from ..support.strategies import FIRST_DAY, after_game, someone
from ..support.world import SEAL

numbers = count(1000)


@dataclass
class Browser:
    """A player, and the plain truth: each game that they have heard of, and whether it was won."""

    player: Player
    games: dict = field(default_factory=dict)

    def play(self, random, day):
        game, wins = next(numbers), random.random() < 0.7
        where = {"day": day} if self.player.may_start_daily(day) else {"origin": 2**47 + game}
        self.player = after_game(self.player, wins=wins, **where)
        self.games[game] = wins

    def link(self):
        return records_link.write(self.player.transfer, SEAL), dict(self.games)

    def merge(self, link):
        token, games = link
        self.player = self.player.merge(records_link.read(token, SEAL))
        self.games |= games

    def reset(self):
        self.player = replace(self.player.reset(), browser=next(numbers))
        self.games = {}

    def store(self, *, has_tallies=True):
        fields = game_cookie.write(self.player, SEAL)
        if not has_tallies:
            del fields["tallies"]
        self.player = replace(game_cookie.read(fields, SEAL, {}), browser=self.player.browser)

    @property
    def totals(self):
        return self.player.records.played, self.player.records.crossed

    @property
    def truth(self):
        return len(self.games), sum(self.games.values())


def lives_of(seed, browser_count, *, has_older_totals=False, resets=0):
    """Yield each browser after something has happened in it, with its totals from before."""
    random = Random(seed)
    browsers = [Browser(someone(number)) for number in range(browser_count)]
    if has_older_totals:
        for browser in browsers:
            browser.play(random, FIRST_DAY)
            browser.store(has_tallies=False)
    links = [browser.link() for browser in browsers]
    moments_of_reset = random.sample(range(200), resets)
    for moment in range(200):
        browser = random.choice(browsers)
        if moment in moments_of_reset:
            browser.reset()
        before = browser.totals
        if random.random() < 0.5:
            browser.play(random, FIRST_DAY + timedelta(moment // 3))
            links.append(browser.link())
        else:
            browser.merge(random.choice([random.choice(links), random.choice(browsers).link()]))
        browser.store()
        yield browser, before


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2))])
@pytest.mark.parametrize(
    ("browser_count", "options"),
    [(2, {}), (8, {"resets": 8}), (8, {"has_older_totals": True}), (MOST_SOURCES, {})],
)
def test_the_totals_are_a_plain_count_of_the_games(seed, browser_count, options):
    for browser, _ in lives_of(seed, browser_count, **options):
        assert browser.totals == browser.truth


@pytest.mark.parametrize("seed", range(3))
def test_past_the_limit_no_game_counts_twice_and_no_total_falls(seed):
    has_passed_the_limit = False
    for browser, before in lives_of(seed, 16, has_older_totals=True, resets=3):
        for earlier, now, truth in zip(before, browser.totals, browser.truth, strict=True):
            assert earlier <= now <= truth
        tallied = total_of(browser.player.records.by_browser)
        assert len(tallied.sources - {Source(Kind.BROWSER, browser.player.browser)}) <= MOST_SOURCES
        has_passed_the_limit |= tallied.played < browser.player.records.played
    assert has_passed_the_limit


def stored_without_tallies(played, *id_numbers):
    records = Records(played, played)
    profile = Profile(tuple(FIRST_ID + number for number in id_numbers))
    tallies = parts.tallies_made_from(records, profile)
    return Transfer(replace(records, by_browser=tallies), History(), profile)


@pytest.mark.parametrize(
    ("older_totals", "played"),
    [
        ([(5, 1), (3, 2)], 8),
        ([(5, 1), (3, 1, 2)], 5),
        ([(5, 1), (3, 2), (6, 1, 2)], 8),
        ([(5, 1), (3, 2), (9, 1, 2)], 9),
        # The first records link names no id, so it may be from any of them.
        ([(5, 1), (7,)], 7),
        ([(7,), (7,), (5, 1)], 7),
    ],
)
def test_older_totals_add_only_where_they_share_no_id_and_new_games_always_do(older_totals, played):
    player = after_game(someone(9))
    for older in older_totals * 2:
        player = player.merge(stored_without_tallies(*older))
    assert player.records.played == played + 1


def test_a_browser_never_drops_its_own_tally():
    def after_games(number, games, link=None):
        browser = Browser(someone(number))
        if link:
            browser.merge(link)
        for _ in range(games):
            browser.play(Random(0), FIRST_DAY)
            browser.store()
        return browser

    link = None
    for number in range(16):
        link = after_games(number, 2, link).link()
    one, other = after_games(16, 10, link), after_games(17, 10, link)
    one.merge(other.link())
    assert one.player.records.played == 52
    newcomer = after_games(18, 1)
    newcomer.merge(one.link())
    assert newcomer.player.records.by_browser[-1].sources == {Source(Kind.BROWSER, 19)}


@pytest.mark.parametrize("totals_since", [{"played": 0, "crossed": 0}, {"played": 6, "crossed": 1}])
def test_tallies_that_outlived_an_earlier_releases_reset_bring_nothing_back(totals_since):
    player = someone(1)
    for number in range(5):
        player = after_game(player, origin=2**47 + number)
    fields = game_cookie.write(player, SEAL) | {"records": totals_since}
    assert game_cookie.read(fields, SEAL, {}).browser == 0
    merged = game_cookie.read(fields, SEAL, {}).merge(after_game(someone(2)).transfer)
    assert merged.records.played == totals_since["played"] + 1
    assert merged.records.crossed == totals_since["crossed"] + 1


def test_past_the_limit_the_smallest_tallies_are_the_ones_dropped():
    player = someone(99)
    for number in Random(0).sample(range(1, 21), 20):
        other = someone(number)
        for game in range(number):
            other = after_game(other, origin=2**47 + game)
        player = player.merge(other.transfer)
    assert [tally.played for tally in player.records.by_browser] == list(range(20, 4, -1))
