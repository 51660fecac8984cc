"""A game with keys and clicks, and a challenge, in the other two engines."""

import pytest

from ..support.engines import firefox, webkit
from ..support.visitor import bits

RESULT_MAP = "document.querySelector('#result pre').textContent"
GAP_UNDER_RULES = (
    "document.querySelector('fieldset').getBoundingClientRect().bottom"
    " - document.querySelector('.rules label:last-child').getBoundingClientRect().bottom"
)


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_game_and_a_challenge(engine, tmp_path, address, draws, friend):
    link = friend.play("DUU", "URDUU").link
    with engine(tmp_path) as browser:
        draws[:] = bits("UDD")
        browser.open(address)
        assert browser.value(GAP_UNDER_RULES) < 1
        browser.click("[name=preset][value='3']")
        browser.wait_for("#bridge")
        browser.type("uu")
        browser.click("button[value=R]")
        browser.click("button[value=U]")
        browser.click("#bridge [data-side=D]")
        browser.type("d")
        browser.wait_for("#result")
        assert browser.value(RESULT_MAP) == "[ O |   |   ]\n[   | O | O ]"

        browser.open(address + link)
        browser.click("form button")
        browser.wait_for("#bridge")
        browser.type("duu")
        browser.wait_for("#versus[data-verdict=win]")
        assert browser.value(RESULT_MAP) == "[   | O | O ]\n[ O |   |   ]"
