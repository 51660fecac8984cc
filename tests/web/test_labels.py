"""Other tests find a control by its value. These hold what each one says."""

import pytest

WORDS = {
    "ko": {
        "U": "위",
        "D": "아래",
        "R": "재시도",
        "Q": "종료",
        "restart": ("처음부터", "첫 칸"),
        "checkpoint": ("이어서", "떨어진 칸"),
        "steps": "{}칸",
        "links": {"/records": "기록", "/new": "새 게임"},
        "reset": ["그대로 두기", "기록 초기화"],
        "attempts": "시도",
        "slips": "실수",
        "totals": ["게임", "성공", "연속 성공", "최장 연속 성공"],
    },
    "en": {
        "U": "Up",
        "D": "Down",
        "R": "Retry",
        "Q": "Quit",
        "restart": ("Restart", "first step"),
        "checkpoint": ("Checkpoint", "where you fell"),
        "steps": "{} steps",
        "links": {"/records": "Records", "/new": "New game"},
        "reset": ["Keep them", "Reset records"],
        "attempts": "Attempt",
        "slips": "Slips",
        "totals": ["Games played", "Successes", "Streak", "Longest streak"],
    },
}


@pytest.fixture(params=WORDS)
def words(request, player):
    player.headers["Accept-Language"] = request.param
    return WORDS[request.param]


def label_of(page, stat):
    return next(page.soup.select_one(f"[data-stat={stat}]").parent.dt.stripped_strings)


def test_each_button_names_its_letter(player, words):
    for page, letters in (player.start("UDD"), "UD"), (player.press("D"), "RQ"):
        for letter in letters:
            said = page.text(f"button[value={letter}]").split()
            assert said[0] == words[letter]
            assert said[-1] == letter


def test_the_rows_and_the_links_are_named(player, words):
    page = player.start("UDD")
    assert [th.get_text() for th in page.soup.select("tbody th")] == [words["U"], words["D"]]
    assert {path: page.text(f"a[href='{path}']") for path in words["links"]} == words["links"]


@pytest.mark.parametrize("rule", ["restart", "checkpoint"])
def test_a_rule_is_described_as_itself_everywhere(player, friend, words, rule):
    name, description = words[rule]
    friend.headers = player.headers
    choice = player.open().text(f"label:has([value={rule}])")
    assert description in player.play("UDD", "D", rule).text("#hint")
    invitation = friend.open(player.press("Q").link).text()
    player.play("UDD", "UDD", rule)
    for text in choice, invitation, player.open("/records").text(f"#{rule}"):
        assert name in text
        assert description in text


def test_a_one_tap_length_says_its_length(player, words):
    buttons = player.open().soup.select("[name=preset]")
    expected = [(steps, words["steps"].format(steps)) for steps in ("3", "5", "10", "20")]
    assert [(button["value"], button.get_text()) for button in buttons] == expected


def test_the_reset_page_does_not_swap_its_choices(player, words):
    page = player.open("/records/reset")
    assert [page.text("form a"), page.text("form button")] == words["reset"]


def test_each_figure_has_its_own_label(player, words):
    page = player.play("UDD", "DRDRD")
    for stat, count in ("attempts", 3), ("slips", 2):
        assert page.text(f"span:has([data-stat={stat}])") == f"{words[stat]} {count}"
    page, totals = player.open("/records"), ("played", "crossed", "streak", "longest-streak")
    assert [label_of(page, stat) for stat in totals] == words["totals"]


def test_every_way_to_start_a_game_is_tied_to_the_warning(player, friend, set_time):
    link = friend.play("UDD", "UDD").link
    player.start_daily()
    for path, count in ("/new", 5), (link, 1):
        assert len(player.open(path).soup.select("form button")) == count
        assert not player.page.has("form button:not([aria-describedby=leaving])")


def test_marks_letters_and_nicknames_are_not_for_translation(player):
    for page in player.play("UDD", "U"), player.press("DD"):
        assert page.has("#bridge[translate=no]")
        assert not page.has(":is(pre, kbd, bdi, #share):not([translate=no])")
