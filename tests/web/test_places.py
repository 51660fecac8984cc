"""No page or share text gives a place or a count that is false."""

from dataclasses import replace
from random import Random

import pytest

from bridge_web import standings
from bridge_web.challenge import Challenge
from bridge_web.formats import challenge_link, standings_cookie
from bridge_web.game import Game
from bridge_web.web.presenters.share import share_of
from bridge_web.web.presenters.standings import standings_on

from ..support.strategies import after_game, entry, someone
from ..support.visitor import Visitor, link_from, played
from ..support.world import SEAL, TODAY, world

BRIDGE = 7
ENGLISH = {"Accept-Language": "en"}


def after_opening(player, link):
    """As a browser does it: through the link's token, and then through the cookie."""
    player = player.meet(challenge_link.read(challenge_link.write(link, SEAL), SEAL), TODAY)
    cookie = standings_cookie.write(player.tables, SEAL, [])
    return replace(player, tables=standings_cookie.read(cookie, SEAL))


@pytest.mark.parametrize("seed", range(12))
def test_a_place_is_sure_only_where_no_player_who_was_cut_could_change_it(app, seed):
    random = Random(seed)
    scores = {}
    # Each post is a link, and everyone whom it would hold if links had no limit.
    posts = []
    with app.test_request_context():
        for number in range(random.choice([6, 12, 30, 50])):
            player = someone(number, f"학생{number}")
            heard_of = {number}
            for link, behind_it in random.choices(posts, k=3) + posts[-1:] if posts else []:
                player = after_opening(player, link)
                heard_of |= behind_it
            wins = random.random() < 0.8
            player = after_game(player, origin=BRIDGE, falls=random.randrange(20), wins=wins)
            scores[number] = player.entry(BRIDGE).score
            posts.append((share_of(player, BRIDGE, Game("UUU")).challenge, heard_of))

            shown = standings_on(player, BRIDGE)
            assert shown.players <= len(heard_of)
            assert shown.is_cut or shown.players == len(heard_of)
            assert not shown.is_cut or len(heard_of) > standings.MOST_IN_A_LINK
            for row in shown.rows:
                true_place = 1 + sum(scores[other].beats(row.score) for other in heard_of)
                assert row.place == true_place if row.is_place_sure else row.place <= true_place
                assert row.is_place_sure == (not shown.is_cut or row.place <= 7)


@pytest.mark.slow
def test_a_chain_of_twelve_says_at_least_once_a_link_has_been_cut(app):
    link = None
    said = []
    for falls in range(1, 13):
        page = played(app, link, falls).open(headers=ENGLISH)
        link = page.link
        said.append(page.has("#versus") and page.text("#versus"))
    assert said[8] == "9th of 9"
    assert said[9:] == [f"At least {count} players so far." for count in (10, 11, 12)]
    assert [row[0] for row in page.standings][-3:] == ["7", "8+", "9+"]
    assert played(app, link, 0).open(headers=ENGLISH).text("#versus") == "1st of at least 13"


def test_a_teacher_who_never_plays_collects_a_whole_class(player):
    for number in range(30):
        pupil = entry(7919 * number, attempts=number + 1, name=f"학생{number}")
        page = player.open(link_from(pupil))
    assert [row[0] for row in page.standings] == [str(place) for place in range(1, 31)]
    assert player.cookie is None


def test_a_newcomer_who_opens_five_links_shares_all_six(app, player):
    first = played(app, None, 0, "winner").page.link
    links = [first, *(played(app, first, falls).page.link for falls in range(1, 5))]
    for link in links:
        player.open(link)
    player.accept(links[-1])
    assert len(Visitor(app).open(player.finish("UDD", 6).link).standings) == 6


def test_six_links_to_other_bridges_leave_todays_table(app, player, friend):
    player.open(friend.play_daily().link)
    for _ in range(6):
        player.open(played(app, None, 0).page.link)
    assert player.open("/daily").has(f"[datetime='{TODAY}']")
    assert len(player.page.standings) == 1


def test_a_quit_claims_no_first_place(player, friend):
    player.accept(friend.play("UDD", "DQ").link)
    page = player.press("DQ")
    assert player.open("/").verdict == "draw"
    assert player.open(page.link).text("#place") == "2명 모두 아직 건너지 못했습니다."
    assert [row[0] for row in page.standings] == ["-", "-"]


@pytest.mark.parametrize("is_finished_first", [False, True])
def test_six_links_to_other_bridges_leave_the_games_own_table(player, friend, is_finished_first):
    friends = [
        entry(number, attempts=attempts) for number, attempts in enumerate([1, 1, 1, 1, 1, 9])
    ]
    player.accept(link_from(*friends))
    if is_finished_first:
        player.finish("UDD", 1)
    for bridge in range(10, 16):
        player.open(link_from(entry(1), bridge=bridge))
    result = player.open()
    if not is_finished_first:
        result = player.finish("UDD", 1)
    assert result.text("#versus") == "7명 중 6등"
    for page in player.open(result.link), player.open(link_from(friends[5])):
        assert page.text("#versus, #place") == "나는 7명 중 6등"
    assert len(friend.open(result.link).standings) == 7


@pytest.mark.parametrize("seed", range(30))
def test_two_who_have_opened_each_others_latest_links_see_one_table(app, seed):
    random = Random(seed)
    # Each person has three browsers, and plays, renames, resets, merges and opens links in any.
    people = [[someone(3 * person + number) for number in range(3)] for person in range(2)]

    def link_of(player):
        return share_of(player, TODAY, Game("UUU")).challenge

    def after_playing(player):
        if player.entry(TODAY):
            return player
        return after_game(player, day=TODAY, falls=random.randrange(4), wins=random.random() < 0.8)

    def rows_of(player):
        rows = standings_on(player, TODAY).rows
        return [(row.place, row.is_place_sure, row.name, row.tag, row.score) for row in rows]

    with app.test_request_context():
        posts = []
        for moment in range(25):
            browsers = random.choice(people)
            at = random.randrange(3)
            player = browsers[at]
            match random.choice(["play", "merge", "merge", "open", "open", "rename", "reset"]):
                case "play":
                    player = after_playing(player)
                    posts.append(link_of(player))
                case "merge":
                    player = player.merge(random.choice(browsers).transfer)
                case "open" if posts:
                    player = after_opening(player, random.choice(posts))
                case "rename":
                    player = replace(player, profile=player.profile.renamed(str(moment), moment))
                case "reset":
                    player = player.reset()
            browsers[at] = player

        one, other = (after_playing(random.choice(browsers)) for browsers in people)
        one = after_opening(one, link_of(other))
        other = after_opening(other, link_of(one))
        one = after_opening(one, link_of(other))
        assert rows_of(one) == rows_of(other)
        for player in one, other:
            assert standings_on(player, TODAY).you.score == link_of(player).sender.score


def test_results_from_two_of_your_browsers_are_no_standings(player, friend):
    friend.accept(player.play_daily().link)
    friend.finish(world.todays_bridge, 3)
    friend.accept(player.transfer_link())
    for path in "/", "/daily":
        assert not friend.open(path).has("#versus, #place, #standings")
    assert not friend.open(friend.page.link).has("#versus, #place")


@pytest.mark.parametrize("learns_from", ["records", "a link"])
def test_a_second_browser_does_not_count_you_twice_in_a_cut_table(app, learns_from):
    first = after_game(someone(0), origin=BRIDGE, falls=20)
    rows = tuple(entry(number, attempts=number) for number in range(1, 9))
    group = Challenge(Game("UUU"), BRIDGE, rows, players=10)
    with app.test_request_context():
        if learns_from == "records":
            second = after_opening(someone(50), group).merge(first.transfer).merge(first.transfer)
        else:
            second = after_opening(someone(50).merge(someone(0).transfer), group)
            second = after_opening(second, share_of(first, BRIDGE, Game("UUU")).challenge)
        assert standings_on(second, BRIDGE).players == 10
        assert share_of(second, BRIDGE, Game("UUU")).challenge.players == 10


@pytest.mark.parametrize("is_worse_first", [False, True])
def test_a_leader_who_turns_out_worse_leaves_one_place_fewer_sure(player, friend, is_worse_first):
    best_seven = [entry(number, attempts=number) for number in range(1, 8)]
    links = [
        link_from(entry(9, attempts=9), *best_seven, players=9),
        link_from(entry(1, attempts=30)),
    ]
    for link in reversed(links) if is_worse_first else links:
        player.open(link)
    assert [row[0] for row in player.open(links[0]).standings][-3:] == ["6", "7+", "8+"]
    player.accept(links[0])
    passed_on = friend.open(player.finish("UDD", 10).link)
    assert [row[0] for row in passed_on.standings][-2:] == ["6", "7+"]


def test_a_link_that_is_opened_again_keeps_its_table_the_longest(player):
    for bridge in 1, 2, 3, 4, 5, 6, 1, 7:
        player.open(link_from(entry(1), bridge=bridge))
    assert len(player.open(link_from(entry(2), bridge=1)).standings) == 2
    assert len(player.open(link_from(entry(2), bridge=2)).standings) == 1


@pytest.mark.parametrize(
    ("friends_attempts", "falls", "quits", "on_the_result", "on_the_daily_page"),
    [
        ([2], 0, False, True, True),
        ([1], 1, False, False, False),
        ([1], 0, True, False, False),
        ([1], 0, False, False, True),
        ([9, 1], 1, False, False, False),
        ([1, 3], 0, False, True, True),
    ],
    ids=["win", "loss", "quit", "draw", "second, above the sender", "joint first"],
)
def test_only_first_place_or_a_win_has_the_winners_colour(
    player, friends_attempts, falls, quits, on_the_result, on_the_daily_page
):
    entries = [entry(number, attempts=count) for number, count in enumerate(friends_attempts)]
    player.start_daily()
    player.accept(link_from(*entries, bridge=world.today))
    result = player.finish(world.todays_bridge, falls, quits=quits)
    assert result.has("#versus.winning") == on_the_result
    assert player.open("/daily").has("#place.winning") == on_the_daily_page
