import pytest
from playwright.sync_api import expect

from ..support.tab import PHONE


def key_down(tab, key, code):
    """Press a key as another layout or an input method would report it."""
    devtools = tab.page.context.new_cdp_session(tab.page)
    devtools.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code})


@pytest.mark.parametrize(
    "keys",
    [
        [("u", "KeyU"), ("d", "KeyD"), ("r", "KeyR"), ("q", "KeyQ")],
        [("ArrowUp", "ArrowUp"), ("ArrowDown", "Numpad2"), ("R", "KeyR"), ("Q", "KeyQ")],
        [("ㅕ", "KeyU"), ("ㅇ", "KeyD"), ("ㄱ", "KeyR"), ("ㅂ", "KeyQ")],
        [("Process", code) for code in ("KeyU", "KeyD", "KeyR", "KeyQ")],
        [("u", "KeyU"), ("d", "KeyD"), ("r", "KeyR"), ("q", "KeyA")],
    ],
    ids=["letters", "arrows and capitals", "Hangul", "input method", "AZERTY"],
)
def test_keys_press_the_buttons(tab, keys):
    up, down, retry, give_up = keys
    tab.start("UUU")
    for key, *grid in [
        (up, "O..", "..."),
        (down, "O..", ".X."),
        (retry, "...", "..."),
        (down, "...", "X.."),
    ]:
        key_down(tab, *key)
        tab.expect_grid(*grid)
    key_down(tab, *give_up)
    expect(tab.page.locator("#result")).to_contain_text("총 시도한 횟수: 2")


@pytest.mark.parametrize("key", ["a", "'"], ids=["AZERTY", "Dvorak"])
def test_another_character_in_the_place_of_q_does_not_quit(tab, key):
    tab.start("UUU")
    tab.click("D")
    key_down(tab, key, "KeyQ")
    tab.expect_posts(1)


@pytest.mark.parametrize("key", ["u", "Enter"])
def test_a_held_key_presses_once(tab, key):
    tab.start("UUUUU")
    tab.button("U").focus()
    for _ in range(4):
        tab.page.keyboard.down(key)
    tab.expect_posts(1)


def test_combinations_do_nothing(tab):
    tab.start("UUU")
    for modifier in "Control", "Meta", "Alt":
        tab.page.keyboard.press(f"{modifier}+ArrowUp")
        tab.page.keyboard.press(f"{modifier}+u")
    tab.expect_posts(0)


def test_typing_in_a_field_does_nothing(tab):
    tab.start("UUU")
    tab.page.click("#type-it")
    tab.type("UD")
    tab.page.goto("/new")
    tab.page.fill("#length", "")
    tab.type("UDRQ")
    expect(tab.page.locator("#length")).to_have_value("udrq")
    tab.expect_posts(0)


def test_keys_of_the_other_question_do_nothing(tab):
    tab.start("UUU")
    tab.type("RQ")
    tab.click("D")
    tab.type("UD")
    tab.expect_posts(1)


def test_shortcuts_are_shown_and_can_be_switched_off_for_good(tab):
    tab.start("UUU")
    hint = tab.button("U").locator("kbd")
    expect(hint).to_be_visible()
    tab.page.uncheck("#shortcuts")
    tab.type("U")
    tab.page.reload()
    tab.click("DR")
    tab.type("U")
    tab.expect_posts(2)
    expect(hint).to_be_hidden()
    tab.page.check("#shortcuts")
    tab.type("U")
    tab.expect_grid("O..", "...")


def test_focus_stays_useful(tab):
    tab.start("UUU")
    question = tab.page.locator("#focus")
    expect(question).to_be_focused()
    for key in "Tab", "Enter", "Enter":
        tab.page.keyboard.press(key)
    tab.expect_path("UU", 3)
    expect(tab.button("U")).to_be_focused()
    tab.click("D")
    expect(question).to_be_focused()
    tab.click("R")
    expect(question).to_be_focused()
    tab.click("D")
    tab.page.keyboard.press("Tab")
    expect(tab.button("R")).to_be_focused()
    tab.click("Q")
    expect(tab.page.locator("#result h1")).to_be_focused()


@pytest.mark.parametrize("focused", ["[data-letter=U]", "#options a[href='/new']", "#shortcuts"])
def test_a_click_takes_the_focus_from_whatever_enter_or_space_would_press(tab, focused):
    tab.start("DDUU")
    tab.page.focus(focused)
    tab.click("D")
    for key in "d", "Enter", "Space":
        tab.page.keyboard.press(key)
    tab.expect_posts(2)
    tab.expect_path("DD", 4)
    expect(tab.page.locator("#shortcuts")).to_be_checked()


@pytest.mark.parametrize("how", ["sliding off", "right button"])
def test_a_mouse_that_does_not_click_leaves_enter_nothing_to_press(tab, how):
    tab.start("UUU")
    tab.button("U").hover()
    if how == "sliding off":
        tab.page.mouse.down()
        tab.page.mouse.move(1, 1)
        tab.page.mouse.up()
    else:
        # A menu opens, and takes the rest of the press.
        tab.page.mouse.down(button="right")
    tab.page.keyboard.press("Enter")
    tab.expect_posts(0)


def test_a_phone_shows_key_hints_only_once_a_key_is_pressed(open_tab):
    tab = open_tab(**PHONE)
    tab.start("UUU")
    hints = tab.button("U").locator("kbd"), tab.page.locator("#shortcuts")
    tab.page.click("#type-it")
    tab.type("U")  # the on-screen keyboard proves nothing
    tab.page.click("#use-buttons")
    for hint in hints:
        expect(hint).to_be_hidden()
    tab.type("U")
    for hint in hints:
        expect(hint).to_be_visible()


def test_where_the_buttons_do_not_fit_an_arrow_scrolls_and_a_letter_moves(
    open_tab,
):
    tab = open_tab(viewport={"width": 320, "height": 180})  # a laptop at 400%
    tab.start("DDD")
    top = tab.page.evaluate("() => scrollY")
    tab.page.keyboard.press("ArrowDown")
    tab.page.wait_for_function(f"() => scrollY > {top}")
    tab.expect_posts(0)
    tab.type("D")
    tab.expect_path("D", 3)


def test_a_key_is_shown_only_while_it_works(tab):
    tab.start("UUU")
    keys = tab.button("U").locator("kbd")
    arrow = keys.locator(".arrow-key")
    expect(arrow).to_be_visible()
    tab.page.set_viewport_size({"width": 320, "height": 180})
    expect(arrow).to_be_hidden()
    expect(keys).to_be_visible()


def test_a_buttons_name_is_its_word_and_its_keys_are_told_apart(tab):
    tab.start("UUU")
    for name, keys in ("위", "ArrowUp U"), ("아래", "ArrowDown D"):
        button = tab.page.get_by_role("button", name=name, exact=True)
        expect(button).to_have_attribute("aria-keyshortcuts", keys)
    tab.click("D")
    for name, keys in ("재시도", "R"), ("종료", "Q"):
        button = tab.page.get_by_role("button", name=name, exact=True)
        expect(button).to_have_attribute("aria-keyshortcuts", keys)


@pytest.mark.parametrize(
    "size", [(1093, 525), (1280, 720), (1366, 641), (683, 340), (400, 300)], ids=str
)
def test_where_the_bridge_and_the_buttons_fit_the_arrows_play_through_a_notice_and_a_stall(
    open_tab, size
):
    tab = open_tab(viewport={"width": size[0], "height": size[1]})
    tab.expects_failed_requests = True
    tab.page.clock.install()
    tab.start("UDDUU")
    tab.page.goto("/?notice=stale")
    tab.page.keyboard.press("ArrowUp")
    tab.expect_path("U", 5)
    tab.page.context.set_offline(True)
    tab.page.keyboard.press("ArrowDown")
    tab.page.clock.fast_forward(16_000)
    expect(tab.page.locator("#stuck")).to_be_visible()
    tab.page.keyboard.press("ArrowDown")
    for part in "#bridge", "#moves":
        expect(tab.page.locator(part)).to_be_in_viewport(ratio=0.99)
    tab.page.context.set_offline(False)
    tab.page.keyboard.press("ArrowUp")
    tab.expect_path("UDDU", 5)
