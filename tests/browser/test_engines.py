"""Keys, clicks and a challenge, in the other two engines."""

from functools import partial

import pytest
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.expected_conditions import visibility_of_element_located
from selenium.webdriver.support.wait import WebDriverWait

from ..support.engines import firefox, webkit
from ..support.world import world


def find_in(browser, selector):
    is_shown = visibility_of_element_located((By.CSS_SELECTOR, f".script {selector}"))
    return WebDriverWait(browser, 20).until(is_shown)


# Selenium's WebKitGTK driver calls Selenium in a way that Selenium has deprecated.
@pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")
@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_game_and_a_challenge(engine, tmp_path, address, friend):
    link = friend.play("DUU", "URDUU").link
    with engine(tmp_path) as browser:
        find = partial(find_in, browser)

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


def test_in_firefox_a_clicked_button_looks_pressed_and_enter_then_plays_nothing(tmp_path, address):
    with firefox(tmp_path) as browser:
        find = partial(find_in, browser)
        world.lay_bridge("UDD")
        browser.get(address)
        find("[name=preset][value='3']").click()
        up = find("button[value=U]")
        ActionChains(browser).click_and_hold(up).perform()
        assert "inset" in up.value_of_css_property("box-shadow")
        ActionChains(browser).release().send_keys(Keys.ENTER, "dd").perform()
        assert find("#result pre").get_property("textContent") == "[ O |   |   ]\n[   | O | O ]"
