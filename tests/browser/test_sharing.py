import re

import pytest
from playwright.sync_api import expect

from bridge_web.formats import challenge_link

from ..support.tab import PHONE, Tab, come_back_to, phone
from ..support.world import SEAL, world

SHEET = "navigator.share = async ({ text }) => { window.shared = text; };"
CANCELLED_SHEET = "navigator.share = async () => { throw new DOMException('', 'AbortError'); };"
OPEN_SHEET = """navigator.share = () => (window.isOpen = "isOpen" in window)
    ? Promise.reject(new DOMException("", "%s")) : new Promise(() => {});"""
NO_SHEET = "delete Navigator.prototype.share;"
BROKEN_SHEET = "navigator.share = async () => { throw new DOMException('', 'NotAllowedError'); };"
NO_CLIPBOARD = "delete Navigator.prototype.clipboard;"
BROKEN_CLIPBOARD = "navigator.clipboard.writeText = async () => { throw new Error(); };"
NO_COMMAND = "document.execCommand = () => false;"


@pytest.fixture
def finish(open_tab):
    def finish(browser_quirks):
        tab = open_tab(permissions=["clipboard-read", "clipboard-write"])
        tab.page.add_init_script(f"window.realClipboard = navigator.clipboard; {browser_quirks}")
        tab.start("UUU", played="UU")
        tab.click("U")
        return tab.page, tab.page.text_content("#share")

    return finish


def test_share_opens_the_sheet_and_copy_stands_beside_it(finish):
    page, text = finish(SHEET)
    page.click("#send-result")
    assert page.evaluate("() => window.shared") == text
    expect(page.locator("#copy-status")).to_be_empty()
    expect(page.locator("#copy")).to_be_visible()


@pytest.mark.parametrize(
    "sheet",
    [CANCELLED_SHEET, OPEN_SHEET % "InvalidStateError", OPEN_SHEET % "NotAllowedError"],
    ids=["cancelled", "still open", "still open and said otherwise"],
)
def test_a_second_press_or_a_cancelled_sheet_claims_nothing(finish, sheet):
    page, _ = finish(sheet)
    page.click("#send-result")
    page.click("#send-result")
    page.wait_for_timeout(300)
    expect(page.locator("#copy-status")).to_be_empty()


@pytest.mark.parametrize(
    ("quirks", "button"),
    [
        (NO_SHEET, "#copy"),
        (BROKEN_SHEET, "#send-result"),
        (NO_SHEET + NO_CLIPBOARD, "#copy"),
        (NO_SHEET + BROKEN_CLIPBOARD, "#copy"),
    ],
    ids=["no sheet", "broken sheet", "plain HTTP", "broken clipboard"],
)
def test_the_text_reaches_the_clipboard(finish, quirks, button):
    page, text = finish(quirks)
    assert page.is_visible("#send-result") == (quirks == BROKEN_SHEET)
    page.click(button)
    expect(page.locator("#copy-status")).to_contain_text("복사했습니다")
    assert page.evaluate("() => window.realClipboard.readText()").strip() == text


def test_otherwise_the_text_is_selected_and_no_copy_is_claimed(finish):
    page, text = finish(NO_CLIPBOARD + NO_COMMAND)
    page.click("#copy")
    expect(page.locator("#copy-status")).to_contain_text("복사할 수 없습니다")
    assert page.evaluate("() => getSelection().toString()").split() == text.split()


def test_without_a_script_the_link_still_reaches_a_friend(open_tab):
    sender, friend = (open_tab(java_script_enabled=False) for _ in range(2))
    sender.start("UDD")
    sender.click("UDD")
    expect(sender.page.locator("#send-result")).to_be_hidden()
    friend.page.goto(sender.page.inner_text("#share").split()[-1])
    friend.follow("form button")
    friend.click("UDD")
    expect(friend.page.locator("#versus")).to_have_text(re.compile("비겼습니다"))


def name_in(text):
    token = text.strip().rpartition("/")[2]
    return challenge_link.read(token, SEAL).sender.name.text


@pytest.mark.parametrize("path", ["/", "own link"])
def test_share_and_copy_send_the_name_that_is_in_the_field(finish, path):
    page, _ = finish(SHEET)
    if path == "/":
        page.click("#name summary")
    else:
        page.goto(page.get_attribute("#challenge", "href"))
    page.fill("#nickname", "도윤")
    page.click("#send-result")
    assert name_in(page.wait_for_function("() => window.shared").json_value()) == "도윤"
    page.fill("#nickname", " 서아 ")
    page.click("#copy")
    expect(page.locator("#copy-status")).to_contain_text("복사했습니다")
    assert name_in(page.evaluate("() => window.realClipboard.readText()")) == "서아"


@pytest.mark.parametrize("how", ["tap", "Enter", "Space"])
def test_the_fold_opens_with_its_field_ready_and_only_the_player_closes_it(open_tab, how):
    tab = open_tab(**phone(320, 454))
    tab.start("UUU", played="UUU")
    summary, field = tab.page.locator("#name summary"), tab.page.locator("#nickname")

    def press_summary():
        summary.tap() if how == "tap" else summary.press(how)

    press_summary()
    expect(field).to_be_focused()
    expect(field).to_be_in_viewport(ratio=1)
    tab.page.keyboard.type("Brad\n")
    expect(summary).to_have_text("닉네임: Brad")
    expect(field).to_be_visible()
    tab.page.reload()
    expect(field).to_be_hidden()
    for is_open in True, False:
        press_summary()
        expect(field).to_be_visible(visible=is_open)
    tab.expect_posts(1)


@pytest.mark.parametrize("obstacle", ["refused", "offline", "another game"])
def test_a_name_that_is_not_on_the_link_sends_nothing_and_is_not_lost(open_tab, obstacle):
    tab = open_tab()
    tab.expects_failed_requests = True
    sent = []
    tab.page.expose_function("noteSent", sent.append)
    tab.page.add_init_script("navigator.share = ({ text }) => noteSent(text);")
    tab.start("UUU")
    tab.press("UUU")
    name = "123456789" if obstacle == "refused" else "도윤"
    tab.page.press("#name summary", "Enter")
    tab.page.fill("#nickname", name)
    if obstacle == "another game":
        Tab(tab.page.context.new_page()).start("UUUU")
    tab.page.context.set_offline(obstacle == "offline")
    tab.page.click("#send-result")
    if obstacle == "another game":
        expect(tab.page.locator("#notice")).to_contain_text("저장했습니다")
    else:
        said = tab.page.locator("#error" if obstacle == "refused" else "#copy-status")
        expect(said).to_contain_text("닉네임")
        tab.page.click("#send-result")
        expect(tab.page.locator("#nickname")).to_have_value(name)
    assert sent == []


def test_where_saving_uses_up_the_tap_a_second_press_is_asked_for(finish):
    page, _ = finish(BROKEN_SHEET)
    page.click("#name summary")
    page.fill("#nickname", "도윤")
    page.click("#send-result")
    expect(page.locator("#copy-status")).to_contain_text("한 번 더")


@pytest.mark.parametrize("button", ["#show-preview", "#send-result", "#copy"])
def test_the_share_text_is_folded_away_until_it_is_sent_or_asked_for(finish, button):
    page, _ = finish(SHEET)
    for part in "#share", "#loopback":
        expect(page.locator(part)).to_be_hidden()
    page.click(button)
    for part in "#share", "#loopback":
        expect(page.locator(part)).to_be_visible()


def test_clearing_a_nickname_keeps_the_keyboards_place(finish):
    page, _ = finish(SHEET)
    page.press("#name summary", "Enter")
    for name in "도윤", "":
        page.fill("#nickname", name)
        page.keyboard.press("Enter")
        expect(page.locator("#name summary")).to_contain_text(name or "닉네임 정하기")
        expect(page.locator("#name summary")).to_be_focused()


# This is what a browser's translator does to a page.
TRANSLATE = """() => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts.filter((node) => node.data.trim() && node.parentElement.translate)) {
        const font = document.createElement("font");
        font.textContent = `<${text.data.trim()}>`;
        text.replaceWith(font);
    }
}"""


def test_every_control_works_on_a_page_that_the_browser_has_translated(open_tab):
    tab = open_tab(permissions=["clipboard-read", "clipboard-write"])
    page = tab.page
    page.add_init_script(SHEET)

    def click_words_of(selector):
        page.wait_for_selector(selector)
        page.evaluate(TRANSLATE)
        page.locator(f"{selector} font").last.click()

    tab.start("UUU")
    click_words_of("#type-it")
    expect(page.locator("#answer")).to_be_focused()
    click_words_of("#use-buttons")
    for letter in "DRUUU":
        with tab.answered():
            click_words_of(f"[data-letter={letter}] span")
    text = page.text_content("#share")
    click_words_of("#send-result")
    assert page.evaluate("() => window.shared") == text
    click_words_of("#copy")
    expect(page.locator("#copy-status")).to_contain_text("복사했습니다")
    assert page.evaluate("() => navigator.clipboard.readText()") == text


@pytest.mark.parametrize("name", ["", "도윤"])
def test_share_never_waits_behind_a_refresh(finish, name):
    page, _ = finish(SHEET)
    stalled = []
    page.route("**/", lambda route: stalled.append((route, route.fetch())), times=1)
    come_back_to(page)
    page.click("#name summary")
    page.fill("#nickname", name)
    if name:
        page.click("#send-result")
        shared = page.wait_for_function("() => window.shared", timeout=3000).json_value()
    else:
        shared = page.locator("#send-result").evaluate("button => (button.click(), window.shared)")
    assert name_in(shared) == name
    # The refresh is older than the nickname, so it is not shown.
    ((route, response),) = stalled
    route.fulfill(response=response)
    page.wait_for_timeout(300)
    assert page.text_content("#share") == shared


@pytest.mark.parametrize("has_script", [True, False])
def test_on_a_dailys_result_the_field_beside_share_saves_the_nickname(open_tab, has_script):
    tab = open_tab(java_script_enabled=has_script, **PHONE)
    page = tab.page
    page.add_init_script(SHEET)
    page.goto("/daily")
    tab.follow("#daily button")
    tab.press(world.todays_bridge)
    buttons = page.locator("#naming button:visible")
    expect(buttons).to_have_text(["공유하기", "결과 복사"] if has_script else ["저장"])
    assert buttons.last.bounding_box()["y"] == page.locator("#nickname").bounding_box()["y"]
    page.fill("#nickname", "도윤")
    buttons.first.click()
    expect(page.locator("#nickname")).to_have_attribute("value", "도윤")
    if has_script:
        page.wait_for_function("() => window.shared")
    expect(page.locator(".beside-share #nickname")).to_be_visible()
    assert name_in(page.evaluate("() => window.shared") or page.text_content("#share")) == "도윤"


def test_a_refused_nickname_that_is_emptied_loses_its_error_at_share(open_tab):
    tab = open_tab()
    tab.expects_failed_requests = True
    page = tab.page
    page.add_init_script(SHEET)
    tab.play_daily()
    page.fill("#nickname", "123456789")
    page.click("#send-result")
    expect(page.get_by_role("alert")).to_be_visible()
    page.fill("#nickname", "")
    page.click("#send-result")
    assert name_in(page.wait_for_function("() => window.shared").json_value()) == ""
    expect(page.locator("[role=alert], [aria-invalid]")).to_have_count(0)
    assert "오류" not in page.title()


def test_on_a_slow_link_it_says_that_the_nickname_is_being_saved(finish):
    page, _ = finish(SHEET)
    held = []
    page.route("**/?form=nickname", lambda route: held.append(route))
    page.click("#name summary")
    page.fill("#nickname", "도윤")
    page.click("#send-result")
    expect(page.locator("#copy-status")).to_contain_text("저장하고 있습니다", timeout=3000)
    held[0].continue_()
    page.wait_for_function("() => window.shared")
    expect(page.locator("#copy-status")).to_be_empty()
