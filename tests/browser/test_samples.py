"""Both sample games, with every error on the way, by each way of playing and with no pause."""

import pytest
from playwright.sync_api import expect

from ..support.tab import PHONE
from ..support.world import world

BAD_LENGTHS = {"": "아무것도", " ": "공백만", "a": "정수", "21": "범위"}
BAD_MOVES = {"": "아무것도", " ": "공백만", "u": "소문자", "U ": "앞이나 뒤", "X": "선택할 수 없는"}
BAD_COMMANDS = {"": "아무것도", " ": "공백만", "r": "소문자", "U": "선택할 수 없는"}
GAMES = {
    "UURUDD": ("[ O |   |   ]\n[   | O | O ]", "성공", 2),
    "UUQ": ("[ O | X ]\n[   |   ]", "실패", 1),
}


@pytest.fixture
def motion():
    return "no-preference"


@pytest.mark.parametrize(
    ("way", "pause", "latency"),
    [("mouse", 0, 0), ("typing", 0, 0), ("touch", 0, 0), ("keys", 0, 400), ("touch", 600, 0)],
)
def test_the_sample_games(open_tab, way, pause, latency):
    tab = open_tab(**PHONE) if way == "touch" else open_tab()
    tab.expects_failed_requests = True
    page = tab.page
    page.goto("/")
    tab.slow_down(latency)

    def press(selector):
        page.wait_for_timeout(pause)
        if way == "touch":
            page.tap(selector)
        elif way == "keys":
            page.press(selector, "Enter")
        else:
            page.click(selector)

    def send(field, text):
        page.fill(field, text)
        press(f"{field} + button")

    def meet_errors(field, causes):
        for text, cause in causes.items():
            send(field, text)
            expect(page.get_by_role("alert")).to_contain_text(cause)

    def play(letter):
        if way == "typing":
            send("#answer", letter)
        elif way == "keys":
            # The page is not painted until its script has run.
            expect(page.locator(f".script [data-letter={letter}]")).to_be_visible()
            page.wait_for_timeout(pause)
            tab.type(letter)
        else:
            press(f"[data-letter={letter}]")

    meet_errors("#length", BAD_LENGTHS)
    world.lay_bridge("UDD" * 3)
    send("#length", "3")
    if way == "typing":
        press("#type-it")
    for letters, (text_map, outcome, attempts) in GAMES.items():
        for number, letter in enumerate(letters):
            if way == "typing" and outcome == "성공" and number in (0, 2):
                meet_errors("#answer", BAD_COMMANDS if letter == "R" else BAD_MOVES)
            play(letter)
        expect(page.locator("#result pre")).to_have_js_property("textContent", text_map)
        expect(page.locator("#result")).to_contain_text(f"게임 성공 여부: {outcome}")
        expect(page.locator("#result")).to_contain_text(f"총 시도한 횟수: {attempts}")
        press("#again button")
    tab.expect_path("", 3)
