import json

import pytest

from bridge_web import create_app

from ..support.paths import FIXTURES
from ..support.visitor import Page, Visitor
from ..support.world import KEY, world

GAMES = json.loads((FIXTURES / "games.json").read_text(encoding="utf-8"))


def as_grid(text_map, length):
    return [row[2::4].replace(" ", ".").ljust(length, ".") for row in text_map]


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game["bridge"])
def test_reference_games(player, game):
    length = len(game["bridge"])
    page = player.start(game["bridge"])
    for typed, expected in zip(game["inputs"], game["after"], strict=True):
        before, page = page, player.answer(typed)
        assert page.status == (422 if expected == "error" else 200)
        if expected == "error":
            assert page.screen == before.screen
            assert page.grid == before.grid
        elif expected is None:
            assert page.grid == (["." * length] * 2 if typed == "R" else before.grid)
        else:
            assert page.grid == as_grid(expected, length)
    assert page.soup.select_one("#result pre").get_text().split("\n") == game["final"]
    assert page.text("#result h1") == "최종 게임 결과"
    outcome = "성공" if game["success"] else "실패"
    lines = f"게임 성공 여부: {outcome} 총 시도한 횟수: {game['attempts']}"
    assert page.text("#result").endswith(lines)


def test_each_screen_asks_its_fixed_question(player):
    assert "다리 건너기 게임을 시작합니다." in player.open().text()
    assert "다리의 길이를 입력해주세요." in player.page.text()
    assert "이동할 칸을 선택해주세요. (위: U, 아래: D)" in player.start("UDD").text()
    fallen = player.press("D").text()
    assert "게임을 다시 시도할지 여부를 입력해주세요. (재시도: R, 종료: Q)" in fallen


@pytest.mark.parametrize(
    ("move", "grid", "screen"), [("U", ["O..", "..."], "crossing"), ("D", ["...", "X.."], "fallen")]
)
def test_a_move_marks_the_chosen_pane(player, move, grid, screen):
    page = player.play("UDD", move)
    assert page.grid == grid
    assert page.screen == screen


def test_a_good_post_redirects_to_the_current_screen(player):
    for page in player.start("UDD"), player.press("D"), player.press("R"), player.press("DQ"):
        assert [(step.status_code, step.location) for step in page.response.history] == [(303, "/")]


@pytest.mark.parametrize(
    "prefer", ["return=representation", 'wait=5, Return = "representation"; a=b, respond-async']
)
def test_the_script_gets_the_next_screen_in_one_request(player, prefer):
    player.start("UDD")
    player.headers["Prefer"] = prefer
    page = player.press("U")
    assert not page.response.history
    assert page.grid == player.open().grid == ["O..", "..."]


def test_a_checkpoint_retry_keeps_the_crossed_steps(player):
    assert player.play("UDUDD", "UDUU", rule="checkpoint").grid == ["O.OX.", ".O..."]
    page = player.press("R")
    assert page.grid == ["O.O..", ".O..."]
    assert page.text(".progress") == "4 / 5칸 시도 2 실수 0"
    assert player.press("DD").screen == "won"


def test_each_outcome_is_in_the_title(player):
    player.start("UDD")
    titles = [player.press(letter).text("title") for letter in "UURDRUDD"]
    assert titles[0].startswith("첫 칸 통과!")
    assert titles[1].startswith("2번째 칸에서 떨어졌습니다!")
    assert titles[-1].startswith("게임 성공 여부: 성공")
    assert len(set(titles)) == len(titles)


def test_new_leaves_a_game_alone_until_its_form_is_sent(player):
    player.play("UDD", "U")
    start = player.open("/new")
    assert start.screen == "start"
    assert start.has("#leaving")
    assert start.has("#continue[href='/']")
    assert player.open().grid == ["O..", "..."]
    player.press("D")
    assert player.send(start.form(), length="4").grid == ["....", "...."]


STOCK_PICTURE = ["O..O...", ".OO...."]


@pytest.mark.parametrize(
    ("letters", "rows"),
    [("U", ["O..", "..."]), ("UU", ["OX.", "..."]), ("", STOCK_PICTURE), ("UDD", STOCK_PICTURE)],
    ids=["crossing", "fallen", "no move", "over"],
)
def test_the_start_page_draws_the_game_that_it_leads_back_to(player, letters, rows):
    player.play("UDD", letters)
    page = player.open("/new")
    drawn = [row.select("td") for row in page.soup.select(".picture tr")]
    assert ["".join(pane["data-mark"] or "." for pane in row) for row in drawn] == rows
    assert page.has("#continue") == (rows != STOCK_PICTURE)
    assert page.screen == "start"
    assert not page.has("#bridge")


def test_play_again_starts_the_same_length_and_rule_in_one_press(player):
    result = player.play("UDDU", "DQ", rule="checkpoint")
    start = player.open(result.soup.select_one(".links a")["href"])
    assert start.has("#length[value='4']")
    assert [radio["value"] for radio in start.soup.select("[checked]")] == ["checkpoint"]
    button = result.soup.select_one("#again button")
    player.send(result.form("#again"), **{button["name"]: button["value"]})
    assert player.press("UDR").grid == ["O...", "...."]


@pytest.mark.parametrize(
    ("before", "fields", "grid", "attempts"),
    [
        ("", {"move": "U", "then": "DD"}, ["O...", ".OO."], 1),
        ("", {"move": "U", "then": "UDU"}, ["OX..", "...."], 1),
        ("", {"move": "D", "then": "UDDU"}, ["....", "X..."], 1),
        ("UDD", {"move": "U", "then": "DDD"}, ["O..O", ".OO."], 1),
        ("UU", {"command": "R", "then": "UD"}, ["O...", ".O.."], 2),
        ("UU", {"command": "Q", "then": "UD"}, ["OX..", "...."], 1),
    ],
)
def test_moves_sent_together_are_played_in_order(player, before, fields, grid, attempts):
    page = player.send(player.play("UDDU", before).form(), **fields)
    assert page.grid == grid
    assert page.attempts == attempts


def test_a_retry_shows_nothing_of_the_remembered_path(player, friend):
    def after_retry(visitor, bridge):
        main = visitor.play(bridge, bridge[:4] + "DR").soup.main
        for field in main.select("[type=hidden]"):
            field.decompose()
        return str(main)

    assert after_retry(player, "UDDUU") == after_retry(friend, "DUUUU")


def test_typed_play_is_closed_until_used_and_then_stays_open(player):
    assert not player.start("UDD").has(".typed #typed, #answer[autofocus]")
    for typed, text_map in [
        ("U", "[ O ]\n[   ]"),
        ("U", "[ O | X ]\n[   |   ]"),
        ("R", "[  ]\n[  ]"),
    ]:
        page = player.type(typed)
        assert page.has(
            ".typed #typed #answer[autofocus][autocapitalize=characters][autocorrect=off]"
        )
        assert len(page.soup.select("[autofocus]")) == 1
        assert page.soup.select_one("pre#map").get_text() == text_map


def test_a_one_tap_length_overrides_the_field(player):
    assert player.send(player.open().form(), length="x", preset="5").grid == ["....."] * 2


def test_real_bridges_vary():
    player = Visitor(create_app({"SECRET_KEY": KEY}))
    screens = (player.play("UUU", "U").screen for _ in range(80))
    assert "crossing" in screens
    assert "fallen" in screens


def test_a_refused_answer_is_shown_beside_an_empty_field_until_a_move(player):
    player.start("UDD")
    page = player.type("u")
    assert "소문자" in page.text(".typed #typed [role=alert]")
    assert page.text(".sent samp") == "u"
    assert page.has("#answer[value=''][aria-invalid]")
    assert not player.type("U").has(".sent, [aria-invalid]")


def test_typed_play_stays_open_after_a_reload_a_change_of_language_and_play_again(player):
    player.start("UUU")
    assert player.open(player.type("U").response.request.url).has(".typed #typed")
    assert player.open(player.page.soup.select_one("[hreflang=en]")["href"]).has(".typed #typed")
    player.type("U")
    assert player.send(player.type("U").form("#again"), preset="3").has(".typed #typed")
    assert not player.press("U").has(".typed #typed")


@pytest.mark.parametrize(("letters", "step"), [("", 1), ("UD", 3), ("UU", None), ("UUR", 1)])
def test_the_panes_of_the_next_step_are_marked(player, letters, step):
    rows = player.play("UDDU", letters).soup.select("#bridge tbody tr")
    marked = [[n for n, td in enumerate(row("td"), 1) if td.get("class")] for row in rows]
    assert marked == [[step] if step else []] * 2


@pytest.mark.parametrize(
    ("letters", "place"),
    [
        ("", ".bank:not(.goal)"),
        ("UD", "[data-side=D] td:nth-of-type(2)"),
        ("UU", "[data-mark=X]"),
        ("UDD", ".won [data-side=D] td:last-child"),
    ],
)
def test_the_figure_is_where_the_player_is(player, letters, place):
    page = player.play("UDD", letters)
    assert len(page.soup.select(".figure")) == 1
    assert page.has(f"{place} .figure")


def test_a_form_without_a_turn_acts_on_the_game_as_it_stands(player):
    client = world.app(WTF_CSRF_ENABLED=False).test_client()
    for path, fields, screen in [
        ("/", {"move": "U"}, "start"),
        ("/new", {"length": "3"}, "crossing"),
        ("/", {"move": "D"}, "fallen"),
        ("/", {"command": "Q"}, "quit"),
        ("/", {"move": "U"}, "quit"),
        ("/daily", {}, "crossing"),
    ]:
        assert Page(client.post(path, data=fields, follow_redirects=True)).screen == screen
    assert player.send(player.start("UDD").form(), move="U", turn=None).grid == ["O..", "..."]
    assert player.open("/", "POST", data={"move": "D"}).status == 400
