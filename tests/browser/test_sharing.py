import pytest
from playwright.sync_api import expect

SHEET = "navigator.share = async ({ text }) => { window.shared = text; };"
CANCELLED_SHEET = "navigator.share = async () => { throw new DOMException('', 'AbortError'); };"
NO_SHEET = "delete Navigator.prototype.share;"
BROKEN_SHEET = "navigator.share = async () => { throw new DOMException('', 'NotAllowedError'); };"
NO_CLIPBOARD = "delete Navigator.prototype.clipboard;"
BROKEN_CLIPBOARD = "navigator.clipboard.writeText = async () => { throw new Error(); };"


@pytest.fixture
def share(open_tab):
    def share(browser_quirks):
        tab = open_tab(permissions=["clipboard-read", "clipboard-write"])
        tab.page.add_init_script(browser_quirks)
        tab.start("UUU")
        tab.click("UUU")
        tab.page.click("#share-button")
        return tab.page, tab.page.text_content("#share")

    return share


def test_the_share_sheet_comes_first(share):
    page, text = share(SHEET)
    assert page.evaluate("() => window.shared") == text
    expect(page.locator("#share-status")).to_be_empty()


def test_a_cancelled_sheet_claims_nothing(share):
    page, _ = share(CANCELLED_SHEET)
    page.wait_for_timeout(300)
    expect(page.locator("#share-status")).to_be_empty()


@pytest.mark.parametrize("quirks", [NO_SHEET, BROKEN_SHEET])
def test_the_clipboard_comes_second(share, quirks):
    page, text = share(quirks)
    expect(page.locator("#share-status")).to_contain_text("복사했습니다")
    assert page.evaluate("() => navigator.clipboard.readText()").split() == text.split()


@pytest.mark.parametrize("quirks", [NO_CLIPBOARD, BROKEN_CLIPBOARD])
def test_otherwise_the_text_is_selected_and_no_copy_is_claimed(share, quirks):
    page, text = share(NO_SHEET + quirks)
    expect(page.locator("#share-status")).to_contain_text("복사할 수 없습니다")
    assert page.evaluate("() => getSelection().toString()").split() == text.split()


def test_without_a_script_the_link_still_reaches_a_friend(open_tab):
    sender, friend = (open_tab(java_script_enabled=False) for _ in range(2))
    sender.start("UDD")
    sender.click("UDD")
    expect(sender.page.locator("#share-button")).to_be_hidden()
    friend.page.goto(sender.page.inner_text("#share").split()[-1])
    friend.follow("form button")
    friend.click("UDD")
    expect(friend.page.locator("#versus h2")).to_have_text("비겼습니다.")
