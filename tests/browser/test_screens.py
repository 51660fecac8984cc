"""Access and layout, on every screen."""

import re
from io import BytesIO

import pytest
from axe_playwright_python.sync_playwright import Axe
from flask import request
from PIL import Image
from playwright.sync_api import expect

from ..support.chromium import serving
from ..support.paths import ROOT, STATIC
from ..support.tab import PHONE, phone
from ..support.tour import tour
from ..support.world import world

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
# These are in view only because the page scrolled to them as it loaded or changed.
SCROLLED_TO = [
    "start-refused",
    "nickname-refused",
    "long-halted",
    "typed-refused",
    "challenge-asking",
]
AT_THE_TOP = {screen: parts for screen, parts in IN_VIEW.items() if screen not in SCROLLED_TO}
MAIN_BUTTONS = dict.fromkeys(["start", "daily-open", "invitation", "short-won"], ".primary")
WITH_STANDINGS = ["group-won", "challenge-quit", "daily-group", "next-morning"]
# Each view is a width, a height and a text size, with what must then be in view. A walk plays at
# its first view, and only looks at the others. Its last view is audited.
WALKS = {
    ("ko-KR", "dark"): {
        (568, 320, 200): IN_VIEW,
        (390, 664, 100): FIRST_SCREENFUL,
    },
    ("en-GB", "light"): {
        (320, 568, 200): IN_VIEW,
        (844, 390, 200): AT_THE_TOP,
        (900, 700, 200): AT_THE_TOP,
        (568, 320, 100): MAIN_BUTTONS,
        (390, 664, 100): FIRST_SCREENFUL,
        (1280, 720, 100): AT_THE_TOP,
    },
}
TABLE_TEXT = """() => [...document.querySelectorAll("#standings, #calendar, #distribution, .list")]
    .map((table) => getComputedStyle(table).fontSize)"""
TEXT_AWAY_FROM_PLAY = """() => [...document.querySelectorAll(".message, .about, nav a")]
    .filter((part) => !document.querySelector(part.matches(".message") ? "#controls" : ".stage"))
    .map((part) => parseFloat(getComputedStyle(part).fontSize))"""
RGB = 0.2126, 0.7152, 0.0722


def assert_whole(tab, name, in_view=None):
    assert tab.page.evaluate(LAYOUT_FAULTS) == [], name
    if in_view:
        parts = tab.page.locator(in_view).all()
        assert parts, name
        for part in parts:
            expect(part, name).to_be_in_viewport(ratio=0.95)


def assert_accessible(tab, screen):
    results = Axe().run(tab.page, options={"runOnly": AXE_TAGS, "resultTypes": ["violations"]})
    assert results.violations_count == 0, f"{screen}: {results.generate_report()}"


@pytest.mark.parametrize(("locale", "theme"), WALKS)
def test_every_screen_is_whole_and_accessible_and_begins_with_its_job(open_tab, locale, theme):
    tab = open_tab(locale=locale, color_scheme=theme, **PHONE)
    views = WALKS[locale, theme]
    first_view = next(iter(views))
    tab.resize(*first_view)
    for screen in tour(tab):
        expect(tab.page.locator("html")).to_have_css("font-size", "32px")
        assert set(tab.page.evaluate(TABLE_TEXT)) <= {"28.8px"}, screen
        assert all(size > 27 for size in tab.page.evaluate(TEXT_AWAY_FROM_PLAY)), screen
        for view, in_view in views.items():
            if view != first_view:
                tab.resize(*view)
            assert_whole(tab, f"{screen} at {view}", in_view.get(screen))
            if view == (1280, 720, 100) and screen in WITH_STANDINGS:
                expect(tab.page.locator("#standings tbody"), screen).to_be_in_viewport(ratio=1)
        assert_accessible(tab, screen)
        tab.resize(*first_view)


def test_on_a_phone_no_screen_scrolls_away_from_its_job_as_it_opens(open_tab):
    # Resizing goes to the top of the page, so the walks above cannot see this.
    tab = open_tab(**PHONE)
    for screen in tour(tab):
        if screen in FIRST_SCREENFUL:
            assert_whole(tab, screen, FIRST_SCREENFUL[screen])
            assert tab.page.evaluate("() => scrollY") == 0, screen
        if screen == "challenge-quit":
            expect(tab.page.locator("#standings"), screen).to_be_in_viewport()


@pytest.mark.parametrize("size", [(320, 568), (568, 320)], ids=str)
def test_without_a_script_large_text_keeps_the_next_action_in_view(open_tab, size):
    tab = open_tab(java_script_enabled=False, **phone(*size))
    tab.set_text_size(200)
    tab.start("UUU")
    for letters, action in ("U", "#moves"), ("D", "#commands"), ("RUUU", ".outcome"):
        tab.click(letters)
        expect(tab.page.locator(action)).to_be_in_viewport(ratio=0.95)


def test_every_screen_is_whole_without_newer_css(open_tab):
    newer = r"\b\d*\.?\d*(svh|dvh|cq[a-z]+)\b|:has\(|color-mix|@container|(?<!-)\bmask:"
    app = world.app()

    @app.after_request
    def as_an_old_browser_reads_it(response):
        if response.mimetype == "text/css":
            response.close()
            response.direct_passthrough = False
            sheet = (STATIC / request.view_args["filename"]).read_text("utf-8")
            response.set_data(re.sub(newer, "1unknown", sheet))
        return response

    with serving(app) as address:
        tab = open_tab(base_url=address, **phone(320, 568))
        for screen in tour(tab):
            assert_whole(tab, screen, IN_VIEW.get(screen))
        expect(tab.page.locator("html")).to_have_css("--vh", "1vh")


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


def test_the_board_is_legible_in_forced_dark_mode(open_tab):
    tab = open_tab(device_scale_factor=3, **PHONE)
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


@pytest.mark.parametrize("length", [3, 8, 9, 13, 14, 20])
def test_the_figure_and_the_labels_are_whole_at_320_px(open_tab, length):
    # Each animation must end in a whole picture too, and one length shows that.
    motion = "no-preference" if length == 3 else "reduce"
    tab = open_tab(locale="en-GB", reduced_motion=motion, **phone(320, 568))
    tab.start("U" * length, "checkpoint")
    for letters in "", "D", "R" + "U" * (length - 1) + "D", "RU":
        tab.press(letters)
        tab.page.wait_for_function("() => !document.getAnimations().length")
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
    options = {"java_script_enabled": has_script}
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
    for crossed in 0, 9, 18:
        tab.start("U" * 20, played="U" * crossed)
        tab.click("U")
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
    for letter in "DRDRUUU":
        if has_focus_moved:
            tab.button(letter).focus()
        tab.press(letter)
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
    tab.start("U" * 20, played="U" * (furthest - 1) + "DR")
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
    tab = open_tab(**phone(195, 332))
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
