"""Several browsers pass links across midnights. No verdict and no first result ever changes."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import count

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)

from bridge_web.web import clock

from ..support.strategies import OTHER
from ..support.visitor import Visitor, todays_bridge

START = datetime.fromisoformat("2030-03-01T23:00+09:00")
someone = st.integers(0, 2)


@dataclass
class Go:
    """What the test itself knows of a game under way."""

    name: object
    panes: str
    rival: tuple | None = None
    falls: int = 0
    is_begun: bool = False


def rank(score):
    won, attempts = score
    return (True, -attempts) if won else (False, 0)


def verdict(score, rival):
    return "draw" if rank(score) == rank(rival) else "win" if rank(score) > rank(rival) else "loss"


def test_no_verdict_and_no_first_result_ever_changes(app, draws, set_time):
    class GroupChat(RuleBasedStateMachine):
        @initialize()
        def gather(self):
            set_time(START.isoformat())
            self.friends = [Visitor(app, draws) for _ in range(3)]
            self.goes, self.first, self.links, self.posts = {}, {}, {}, []
            self.numbers = count()
            self.play_daily(0)
            self.finish(0, falls=1, wins=True)

        def begin(self, who, go):
            left = self.goes.get(who)
            if left and left.is_begun:
                self.first.setdefault((who, left.name), (False, left.falls + 1))
            self.goes[who] = go

        def check_link(self, who, name, panes, page):
            """A browser has one link for a bridge, and it carries the first result."""
            assert self.links.setdefault((who, name), page.link) == page.link
            self.posts.append((page.link, name, panes, self.first[who, name]))

        @rule()
        def midnight(self):
            set_time((clock.now() + timedelta(days=1)).isoformat())

        @rule(who=someone)
        def play_daily(self, who):
            friend, today, go = self.friends[who], clock.today(), self.goes.get(who)
            page = friend.open("/daily")
            assert page.has("#share") == ((who, today) in self.first)
            if page.has("#share"):
                self.check_link(who, today, todays_bridge(), page)
            elif page.has("form"):
                assert not go or go.name != today
                friend.send(page.form())
                self.begin(who, Go(today, todays_bridge(), is_begun=True))

        @rule(who=someone)
        def play_plain(self, who):
            self.friends[who].start("UDD")
            self.begin(who, Go(next(self.numbers), "UDD"))

        @rule(who=someone)
        def reset_records(self, who):
            self.friends[who].accept("/records/reset")

        @rule(who=someone, data=st.data(), accepts=st.booleans())
        def open_link(self, who, data, accepts):
            link, name, panes, score = data.draw(st.sampled_from(self.posts))
            page, first = self.friends[who].open(link), self.first.get((who, name))
            assert page.verdict == (first and verdict(first, score))
            if first:
                self.check_link(who, name, panes, page)
            if accepts:
                self.friends[who].send(page.form())
                if who not in self.goes or self.goes[who].name != name:
                    self.begin(who, Go(name, panes, is_begun=name == clock.today()))
                self.goes[who].rival = score

        @precondition(lambda self: self.goes)
        @rule(
            data=st.data(), falls=st.integers(0, 2), wins=st.sampled_from([True, True, False, None])
        )
        def play_on(self, data, falls, wins):
            self.finish(data.draw(st.sampled_from(sorted(self.goes))), falls, wins)

        def finish(self, who, falls, wins):
            """Fall so many times, then cross, quit or, for None, stay on the bridge."""
            friend, go = self.friends[who], self.goes[who]
            friend.open()
            friend.press((OTHER[go.panes[0]] + "R") * falls)
            go.falls, go.is_begun = go.falls + falls, go.is_begun or falls > 0
            if wins is None:
                return
            if wins:
                page = friend.send(friend.page.form(), move=go.panes[0], then=go.panes[1:])
            else:
                page = friend.press(OTHER[go.panes[0]] + "Q")
            del self.goes[who]
            assert ("연습" in page.text("#kind")) == ((who, go.name) in self.first)
            first = self.first.setdefault((who, go.name), (wins, go.falls + 1))
            assert page.verdict == (go.rival and verdict(first, go.rival))
            self.check_link(who, go.name, go.panes, page)

    run_state_machine_as_test(GroupChat, settings=settings(max_examples=20, stateful_step_count=40))
