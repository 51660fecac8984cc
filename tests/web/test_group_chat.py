"""A seeded group chat. Friends open links in any order, twice, a day late and after moving."""

from dataclasses import dataclass, field
from datetime import timedelta
from itertools import combinations
from random import Random

import pytest

from ..support.visitor import Visitor
from ..support.world import world


@dataclass
class Friend:
    """A browser, and what the test itself knows of it."""

    name: str
    browser: Visitor
    first: tuple | None = None  # whether they crossed, and their attempts
    seen: set = field(default_factory=set)  # the names in the links that this browser has opened


def rank(result):
    won, attempts = result
    return (0, attempts) if won else (1, 0)


class Chat:
    def __init__(self, app, seed, size):
        self.app, self.random, self.posts = app, Random(seed), []
        self.friends = {name: Friend(name, Visitor(app)) for name in "ABCDEFGHIJKL"[:size]}
        for friend in self.friends.values():
            friend.browser.play("UUU", "UUU")
            friend.browser.rename(friend.name)
        opener = self.friends["A"]
        self.panes = world.todays_bridge if seed % 2 else "UDDU"
        opener.browser.start_daily() if seed % 2 else opener.browser.start(self.panes)
        self.play(opener)

    def play(self, friend):
        falls, wins = self.random.randrange(4), self.random.random() < 0.8
        browser = friend.browser
        assert ("연습" in browser.page.text("#kind")) == bool(friend.first)
        browser.finish(self.panes, falls, quits=not wins)
        friend.first = friend.first or (wins, falls + 1)
        self.post(friend)

    def post(self, friend):
        link = friend.browser.page.link
        carried = self.order_on(Visitor(self.app).open(link))
        assert friend.name in carried
        assert len(carried) == min(len(friend.seen | {friend.name}), 8)
        self.posts.append((friend, link, carried))

    def order_on(self, page):
        """The names in the table, having checked that no row is doubled, changed or misplaced."""
        rows = [(row[1].split()[0], row) for row in page.standings]
        results = [self.friends[name].first for name, _ in rows]
        assert len(rows) == len(dict(rows))
        assert results == sorted(results, key=rank)
        for (_, row), (won, attempts) in zip(rows, results, strict=True):
            place = 1 + sum(rank(other) < rank((won, attempts)) for other in results)
            has_anyone_crossed = results[0][0]
            assert row[0].rstrip("+") == (str(place) if has_anyone_crossed else "-")
            assert row[2] == ("성공" if won else "실패")
            assert row[4] == str(attempts)
        return [name for name, _ in rows]

    def open(self, friend, post):
        sender, link, carried = post
        page = friend.browser.open(link)
        friend.seen |= set(carried)
        order = self.order_on(page)
        assert set(order) == friend.seen | ({friend.name} if friend.first else set())
        if friend.first and sender is not friend:
            ours, theirs = rank(friend.first), rank(sender.first)
            assert page.verdict == (
                "draw" if ours == theirs else "win" if ours < theirs else "loss"
            )
        return order

    def move(self, friend):
        link, friend.browser, friend.seen = friend.browser.transfer_link(), Visitor(self.app), set()
        if self.random.random() < 0.5:
            friend.browser.play("UUU", "DQ")  # so this browser has an id of its own
        friend.browser.accept(link)

    def chatter(self):
        friend, chance = self.random.choice(list(self.friends.values())), self.random.random()
        if chance < 0.04:
            world.now += timedelta(days=1)
        elif chance < 0.14:
            self.move(friend)
        elif chance < 0.18:
            friend.browser.accept("/records/reset")
        self.open(friend, self.random.choice(self.posts[-6:] + self.posts[:1]))
        if self.random.random() < (0.15 if friend.first else 0.8):
            friend.browser.send(friend.browser.page.form("#accepting"))
            self.play(friend)
        elif friend.first:
            self.post(friend)


# These take seconds each. The chats of twelve are the only ones that overfill a link.
SLOW_CHATS = [
    pytest.param(seed, size, marks=pytest.mark.slow)
    for seed, size in [(0, 2), (2, 5), (3, 8), (4, 12), (5, 12)]
]


@pytest.mark.parametrize(("seed", "size"), [(1, 3), *SLOW_CHATS])
def test_no_row_is_doubled_or_changed_and_the_same_links_give_the_same_order(app, seed, size):
    chat = Chat(app, seed, size)
    for _ in range(10 + 4 * size):
        chat.chatter()
    latest = list({post[0].name: post for post in chat.posts}.values())
    orders = [
        [chat.open(friend, post) for post in chat.random.sample(latest, len(latest))][-1]
        for friend in chat.friends.values()
    ]
    assert len(orders[0]) > size / 2
    assert all(one == other for one, other in combinations(orders, 2))
