"""A game with keys and clicks, and a challenge, in the other two engines."""

import pytest
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.expected_conditions import visibility_of_element_located
from selenium.webdriver.support.wait import WebDriverWait

from ..support.engines import firefox, webkit
from ..support.world import world


# Selenium's WebKitGTK driver calls Selenium in a way that Selenium has deprecated.
@pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")
@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_game_and_a_challenge(engine, tmp_path, address, friend):
    link = friend.play("DUU", "URDUU").link
    with engine(tmp_path) as browser:

        def find(selector):
            is_shown = visibility_of_element_located((By.CSS_SELECTOR, f".script {selector}"))
            return WebDriverWait(browser, 20).until(is_shown)

        def click(selector):
            find(selector).click()

        def press(keys):
            find("#moves")
            ActionChains(browser).send_keys(keys).perform()

        world.lay_bridge("UDD")
        browser.get(address)
        click("[name=preset][value='3']")
        press("uu")
        for selector in "button[value=R]", "button[value=U]", "[data-side=D] .next-pane":
            click(selector)
        press("d")
        assert find("#result pre").get_property("textContent") == "[ O |   |   ]\n[   | O | O ]"

        browser.get(address + link)
        click("form button")
        press("duu")
        assert find("#versus").get_attribute("data-verdict") == "win"
