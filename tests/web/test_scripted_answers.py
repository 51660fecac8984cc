"""The screen that the script gets for an answer is the one that a GET would draw."""

from random import Random

import pytest

from ..support.strategies import entry
from ..support.visitor import Visitor, link_from, played


def answer_as_the_script(player, **fields):
    version = player.open().soup.html["data-assets"]
    player.headers = {"Prefer": "return=representation", "Bridge-Assets": version}
    drawn = player.send(player.page.form("#controls"), **fields)
    player.headers = {}
    assert drawn.status == 200
    assert not drawn.response.history
    fetched = player.open()
    assert without_tokens(drawn) == without_tokens(fetched)
    return drawn


def without_tokens(page):
    """A CSRF token holds the second in which it was made."""
    html = page.response.text
    for field in page.soup.select("[name=csrf_token]"):
        html = html.replace(field["value"], "")
    return html


def test_a_game_that_ends_through_the_script_shows_the_whole_table(app, player):
    player.accept(played(app, played(app, None, 0).page.link, 1).page.link)
    assert len(answer_as_the_script(player, move="U", then="DD").standings) == 3


def test_practice_keeps_its_first_result_through_a_merge_that_fills_the_history(player, friend):
    oldest = player.play("UDD", "DRUDD").link
    for _ in range(39):
        player.start("UUU")
        player.finish("UUU")
    player.accept(oldest)
    friend.play("UUU", "UUU")
    player.accept(friend.transfer_link())
    page = answer_as_the_script(player, move="U", then="DD")
    assert "시도 2번" in page.text("#first-result")


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2))])
def test_whatever_came_before_an_answer_draws_what_a_get_would(app, player, seed):
    random = Random(seed)
    other = Visitor(app)
    links = [link_from(entry(1), entry(2, attempts=3), bridge=bridge) for bridge in range(1, 9)]
    other.play("UDD", "UDD")
    player.start("UDD")
    for _ in range(14):
        link = random.choice(links)
        match random.choice(["open", "accept", "merge", "reset", "daily"]):
            case "open":
                player.open(link)
            case "accept":
                player.send(player.open(link).form("#accepting"))
            case "merge":
                other.send(other.open(link).form("#accepting"))
                links.append(other.finish("UDD", random.randrange(2)).link)
                player.accept(other.transfer_link())
            case "reset":
                player.accept("/records/reset")
            case "daily":
                player.send(("/daily", player.open("/new").form()[1]))
        if not player.open().has("#controls"):
            player.start("UDD")
        if player.page.screen == "fallen":
            answer_as_the_script(player, command=random.choice("RQ"), then="UDD")
        else:
            answer_as_the_script(player, move=random.choice("UUD"), then="DD")
