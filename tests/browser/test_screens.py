"""Access and layout, on every screen."""

import re
from io import BytesIO

import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from ..support.paths import ROOT
from ..support.tab import PHONE, phone
from ..support.tour import tour

AXE_TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
LAYOUT_FAULTS = (ROOT / "tests/support/layout_faults.js").read_text("utf-8")
IN_VIEW = {
    "start-refused": "#length",
    "short-first": "#moves",
    "short-fallen": "#commands, #question",
    "short-won": "#result h1, .outcome",
    "won-stale": "#notice",
    "nickname-refused": "#nickname",
    "long-crossing": "#moves",
    "long-halted": "#notice",
    "typed-refused": "#answer, #error",
    "long-fallen": "#commands, #question",
    "daily-fallen": "#commands",
    "challenge-first": "#to-beat, #moves",
    "challenge-asking": "#cost, #commands",
}
FIRST_SCREENFUL = {
    "start": "#length, form button",
    "daily-open": "#daily button",
    "short-won": ".receipt, #copy, #again, .links > a",
    "long-won": ".receipt, #copy, #again",
    "group-won": ".receipt, #versus, #streak, #nickname, #copy, #standings tr:nth-child(2)",
    "daily-group": "#place, #copy, #standings thead",
    "next-morning": ".primary",
    "missed-day": ".primary",
    "invitation": ".primary",
    "daily-fallen": "#hint",
    "daily-won": ".receipt, #copy",
    "returning": ".receipt, .primary",
    "challenge-quit": ".receipt, #versus, #copy",
}
RGB = 0.2126, 0.7152, 0.0722


def assert_whole(tab, screen, in_view=IN_VIEW):
    tab.page.wait_for_function("() => !document.getAnimations().length")
    assert tab.page.evaluate(LAYOUT_FAULTS) == [], screen
    if screen in in_view:
        parts = tab.page.locator(in_view[screen]).all()
        assert parts, screen
        for part in parts:
            expect(part, screen).to_be_in_viewport(ratio=0.95)


def assert_accessible(tab, screen):
    results = Axe().run(tab.page, options={"runOnly": AXE_TAGS, "resultTypes": ["violations"]})
    assert results.violations_count == 0, f"{screen}: {results.generate_report()}"


def test_on_a_laptop_every_screen_is_accessible_and_whole(open_tab):
    tab = open_tab(locale="en-GB", color_scheme="light", viewport={"width": 1280, "height": 720})
    for screen in tour(tab):
        assert_whole(tab, screen)
        assert_accessible(tab, screen)
        if screen in ("group-won", "challenge-quit", "daily-group", "next-morning"):
            expect(tab.page.locator("#standings tbody"), screen).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(
    ("locale", "size"),
    [("en-GB", (320, 568)), ("ko-KR", (568, 320)), ("en-GB", (844, 390)), ("en-GB", (900, 700))],
    ids=str,
)
def test_every_screen_is_whole_at_large_text(open_tab, locale, size):
    tab = open_tab(locale=locale, reduced_motion="reduce", **phone(*size))
    tab.set_text_size(200)
    for screen in tour(tab):
        assert_whole(tab, screen)
        for table in tab.page.locator("#standings, #calendar, #distribution, .list").all():
            expect(table, screen).to_have_css("font-size", "28.8px")
    expect(tab.page.locator("html")).to_have_css("font-size", "32px")


@pytest.mark.parametrize("size", [(320, 568), (568, 320)], ids=str)
def test_without_a_script_large_text_keeps_the_next_action_in_view(open_tab, size):
    tab = open_tab(java_script_enabled=False, **phone(*size))
    tab.set_text_size(200)
    tab.start("UUU")
    for letters, action in ("U", "#moves"), ("D", "#commands"), ("RUUU", ".outcome"):
        tab.click(letters)
        expect(tab.page.locator(action)).to_be_in_viewport(ratio=0.95)


def test_every_screen_is_whole_without_newer_css(open_tab):
    def as_an_old_browser_reads_it(route):
        newer = r"\b\d*\.?\d*(svh|dvh|cq[a-z]+)\b|:has\(|color-mix|@container|(?<!-)\bmask:"
        route.fulfill(body=re.sub(newer, "1unknown", route.fetch().text()), content_type="text/css")

    tab = open_tab(reduced_motion="reduce", **phone(320, 568))
    tab.page.route("**/*.css", as_an_old_browser_reads_it)
    for screen in tour(tab):
        assert_whole(tab, screen)


def contrast_in(page, box):
    """Between the lightest and the darkest pixel, as WCAG reckons it."""
    picture = Image.open(BytesIO(page.screenshot(clip=box))).convert("RGB")
    lights = [
        sum(weight * (level / 255) ** 2.2 for weight, level in zip(RGB, colour, strict=True))
        for _, colour in picture.getcolors(10**6)
    ]
    return (max(lights) + 0.05) / (min(lights) + 0.05)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_a_placeholder_can_be_read(open_tab, theme):
    page = open_tab(color_scheme=theme, device_scale_factor=3, **PHONE).page
    page.goto("/new")
    box = page.locator("#length").bounding_box()
    inside = {"x": box["x"] + 8, "y": box["y"] + 8, "width": 80, "height": box["height"] - 16}
    assert contrast_in(page, inside) > 4.5


def test_held_sideways_every_screen_is_whole_and_shows_its_main_button(open_tab):
    tab = open_tab(locale="en-GB", reduced_motion="reduce", **phone(568, 320))
    main_buttons = dict.fromkeys(["start", "daily-open", "invitation", "short-won"], ".primary")
    for screen in tour(tab):
        assert_whole(tab, screen, main_buttons)


def test_the_board_is_legible_in_forced_dark_mode(open_tab):
    tab = open_tab(reduced_motion="reduce", device_scale_factor=3, **PHONE)
    devtools = tab.page.context.new_cdp_session(tab.page)
    devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    tab.page.emulate_media(color_scheme="light")
    tab.start("UDDU")
    tab.press("UD")
    assert Image.open(BytesIO(tab.page.screenshot())).convert("L").getpixel((2, 2)) < 60

    def around(locator, across):
        box = locator.bounding_box()
        x, y = box["x"] + box["width"] * across, box["y"] + box["height"] / 2
        return contrast_in(tab.page, {"x": x - 4, "y": y - 7, "width": 8, "height": 14})

    assert around(tab.pane("U", 1), 0.5) > 4.5  # an O on its pane
    assert around(tab.pane("U", 3), 0.06) > 3  # the edge of the next pane
    assert around(tab.pane("U", 4), 0.06) > 3  # and of one that is unplayed
    label = tab.button("U").get_by_text("위").bounding_box()
    assert contrast_in(tab.page, label | {"x": label["x"] - 22, "width": 14}) > 4.5  # the arrow


@pytest.mark.parametrize(("locale", "theme"), [("ko-KR", "dark"), ("en-GB", "light")])
def test_on_a_phone_each_screen_is_accessible_and_begins_with_its_job(open_tab, locale, theme):
    tab = open_tab(locale=locale, color_scheme=theme, reduced_motion="reduce", **PHONE)
    for screen in tour(tab):
        assert_whole(tab, screen, FIRST_SCREENFUL)
        assert_accessible(tab, screen)
        if screen in FIRST_SCREENFUL:
            assert tab.page.evaluate("() => scrollY") == 0
        if screen == "challenge-quit":
            expect(tab.page.locator("#standings"), screen).to_be_in_viewport()


@pytest.mark.parametrize("length", [3, 8, 9, 13, 14, 20])
def test_the_figure_and_the_labels_are_whole_at_320_px(open_tab, length):
    tab = open_tab(locale="en-GB", **phone(320, 568))
    tab.start("U" * length, "checkpoint")
    for letters in "", "D", "R" + "U" * (length - 1) + "D", "RU":
        tab.press(letters)
        assert_whole(tab, letters)


@pytest.mark.parametrize("length", [5, 20])
def test_marks_grow_with_the_text_on_a_laptop(open_tab, length):
    tab, sizes = open_tab(viewport={"width": 1280, "height": 720}), []
    for percent in 100, 200:
        tab.set_text_size(percent)
        tab.start("U" * length)
        sizes.append(tab.pane("U", 1).evaluate("td => parseFloat(getComputedStyle(td).fontSize)"))
    assert sizes[1] > max(sizes[0], 23)


def test_an_error_is_announced_by_its_alert_alone(tab):
    tab.expects_failed_requests = True
    tab.start("UUU")
    tab.page.click("#type-it")
    tab.page.keyboard.press("Enter")
    expect(tab.page.get_by_role("alert")).to_have_count(1)
    expect(tab.page.locator("#announcer")).to_have_text("")
    assert tab.page.get_attribute(":focus", "aria-describedby") is None


@pytest.mark.parametrize(("has_script", "locale"), [(True, "en-GB"), (False, "ko-KR")])
@pytest.mark.parametrize("size", [(320, 460), (390, 664), (667, 320)], ids=str)
def test_on_a_phone_play_needs_no_scrolling_and_buttons_stay_put(
    open_tab, size, has_script, locale
):
    viewport = {"width": size[0], "height": size[1]}
    options = {"java_script_enabled": has_script, "reduced_motion": "reduce"}
    tab = open_tab(viewport=viewport, locale=locale, **options)

    def boxes(letters):
        assert tab.page.evaluate("() => scrollY") == 0
        for part in tab.page.locator(".progress, .next-pane, [data-mark=X], button[value]").all():
            expect(part).to_be_in_viewport(ratio=0.99)
        found = [tab.button(letter).bounding_box() for letter in letters]
        assert all(min(box["width"], box["height"]) >= 44 for box in found)
        return found

    tab.start("UUU")
    boxes("UD")
    tab.start("U" * 20)
    first = boxes("UD")
    assert (first[0]["y"] < first[1]["y"]) == (size[1] >= 640)  # Up is above Down, given the room
    for letters in "U", "U" * 9, "U" * 9:
        tab.click(letters)
        assert boxes("UD") == first
    tab.click("D")
    assert all(box["y"] > first[1]["y"] + first[1]["height"] for box in boxes("RQ"))


@pytest.mark.parametrize("has_focus_moved", [False, True], ids=["keys", "buttons"])
def test_each_outcome_is_announced_and_each_question_is_heard_once(tab, has_focus_moved):
    # A button that goes away gives the focus to the question, which reads it out.
    retry_or_quit = " 게임을 다시 시도할지 여부를 입력해주세요. (재시도: R, 종료: Q)"
    up_or_down = " 이동할 칸을 선택해주세요. (위: U, 아래: D)"
    if has_focus_moved:
        retry_or_quit = up_or_down = ""
    tab.start("UUU")
    heard = tab.listen()
    play = tab.click if has_focus_moved else tab.press
    play("DRDRUUU")
    assert heard() == [
        f"첫 칸에서 떨어졌습니다! 💥 불운! 처음 밟는 칸이었습니다.{retry_or_quit}",
        f"처음부터 다시!{up_or_down}",
        f"첫 칸에서 떨어졌습니다! 🤦 실수! 이미 밟아 본 칸이었습니다.{retry_or_quit}",
        f"처음부터 다시!{up_or_down}",
        "첫 칸 통과!",
        "2번째 칸 통과! 이제 마지막 칸!",
        "게임 성공 여부: 성공 총 시도한 횟수: 3",
    ]
    expect(tab.page).to_have_title("게임 성공 여부: 성공 · 다리 건너기")


@pytest.mark.parametrize("furthest", [1, 17, 20])
def test_the_furthest_label_holds_its_number_and_can_be_read(open_tab, furthest):
    tab = open_tab(locale="en-GB", **phone(320, 568))
    tab.start("U" * 20)
    tab.type("U" * (furthest - 1) + "D")
    tab.press("R")
    label = tab.page.locator("[data-furthest]").evaluate("""(heading) => {
        const { content, fontSize, left, top, width } = getComputedStyle(heading, "::after");
        const start = heading.getBoundingClientRect().left + parseFloat(left);
        const flag = document.querySelector(".goal").getBoundingClientRect();
        const isClear = heading.getBoundingClientRect().top + parseFloat(top) > flag.bottom;
        const end = start + parseFloat(width);
        return { isClear, content, size: parseFloat(fontSize), start, end };
    }""")
    assert label["content"] == f'"furthest: {furthest}"'
    assert label["size"] >= 12
    assert label["isClear"], "the label is on the flag"
    assert 0 <= label["start"] < label["end"] <= 320


def test_a_newcomer_is_told_what_a_slip_is_before_the_first(open_tab):
    tab = open_tab(**PHONE)
    meaning = tab.page.locator("#slip-meaning")
    tab.start("UUU")
    expect(meaning).to_be_in_viewport()
    tab.press("UUU")
    tab.start("UUU")
    expect(meaning).to_be_hidden()


def test_at_200_percent_zoom_no_mark_is_wider_than_its_pane(open_tab):
    tab = open_tab(reduced_motion="reduce", **phone(195, 332))
    tab.start("U" * 20)
    tab.type("U" * 19)
    tab.expect_path("U" * 19, 20)
    assert_whole(tab, "zoomed")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_step_a_fall_and_a_win_move_unless_motion_is_reduced(open_tab, motion):
    tab = open_tab(reduced_motion=motion)
    tab.start("UUU")
    for letters in "DRU", "D", "RUUU":
        tab.click(letters)
        is_animated = tab.page.evaluate("""() => [...document.querySelectorAll("*")].some(
            (part) => [null, "::before", "::after"].some(
                (pseudo) => getComputedStyle(part, pseudo).animationName !== "none"))""")
        assert is_animated == (motion == "no-preference")
