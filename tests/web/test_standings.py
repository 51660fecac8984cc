"""The table that links carry, and the names in it."""

from random import Random

import pytest

from bridge_web.formats import standings_cookie
from bridge_web.seal import Seal
from bridge_web.standings import MOST_IN_A_TABLE

from ..support.strategies import entry
from ..support.visitor import TABLES_COOKIE, Visitor, link_from, played
from ..support.world import KEY, OTHER_KEY, world

ENGLAND = "🏴\U000e0067\U000e0062\U000e0065\U000e006e\U000e0067\U000e007f"
JOINED_NAMES = ["🐻‍❄️", "می\u200cروم", "❤️" * 8, ENGLAND]
MARKUP = "<b>&\"'"


def names(page):
    return [row[1] for row in page.standings]


def tables_of(visitor):
    cookie = visitor.client.get_cookie(TABLES_COOKIE)
    return cookie and cookie.value


def test_two_branches_of_a_chat_make_one_table_that_the_next_link_carries_on(app, player, friend):
    first = played(app, None, 1, "A").page.link
    links = [played(app, first, falls, name).page.link for falls, name in ((0, "B"), (3, "C"))]
    player.start("UUU")
    assert [names(player.open(link)) for link in links] == [["B", "A"], ["B", "A", "C"]]
    player.accept(links[0])
    player.press("DRDRUDD")
    result = player.rename("D")
    assert names(result) == ["B", "A", "D (나)", "C"]
    assert result.verdict == "loss"
    assert result.text("#versus") == "4명 중 3등"
    assert "등" not in result.text("#share")
    assert result.text("#missing") == "빠진 친구가 있나요? 그 친구의 링크를 열면 추가됩니다."
    assert result.text("[data-you] bdi") == "D"
    assert names(friend.open(result.link)) == ["B", "A", "D", "C"]


def test_a_reply_adds_its_rows_with_no_press_and_practice_changes_none(app):
    sender = played(app, None, 2, "A")
    reply = played(app, sender.page.link, 1, "B").page.link
    rows = sender.open(reply).standings
    assert (
        sender.open().standings
        == rows
        == [["1", "B", "성공", "0", "2"], ["2", "A (나)", "성공", "1", "3"]]
    )
    sender.accept(reply)
    assert sender.press("UDD").standings == rows


def test_the_daily_page_has_the_table(player, friend):
    player.accept(friend.play_daily(1).link)
    player.press(world.todays_bridge)
    assert [row[0] for row in player.open("/daily").standings] == ["1", "2"]


def test_your_own_link_says_that_it_is_yours(player):
    page = player.open(player.play("UDD", "UDD").link)
    assert page.text("h1") == "내가 보낸 링크입니다"
    assert page.verdict is None
    assert len(page.standings) == 1
    player.send(page.form())
    assert player.press("UDD").verdict is None


@pytest.mark.parametrize(
    ("one", "other"),
    [("민수", "민수"), ("민 수", "민\xa0수"), ("Al B", "Al  B"), ("U", "Ｕ"), ("❤", "❤️")],
    ids=ascii,
)
def test_names_that_look_alike_are_told_apart_alike_for_everyone(app, player, one, other):
    second = played(app, played(app, None, 0, one).page.link, 1, other)
    seen = names(player.open(second.page.link))
    tags = [name.split()[-1] for name in seen]
    assert all(tag.startswith("#") for tag in tags)
    assert tags[0] != tags[1]
    assert names(second.page) == [seen[0], f"{seen[1]} (나)"]
    assert "#" not in second.page.text("#versus")


def test_the_invitation_its_preview_and_the_table_name_the_sender_and_play_the_leader(app, player):
    link = played(app, played(app, None, 0, "지민").page.link, 1, MARKUP).page.link
    page = player.open(link)
    assert page.text("h1") == f"{MARKUP} 님이 도전장을 보냈습니다!"
    assert MARKUP in page.soup.select_one("[property='og:title']")["content"]
    assert page.text("[data-sender] bdi") == MARKUP
    assert player.send(page.form()).text("#to-beat") == "1등 지민: 실수 0 · 시도 1"


def test_practice_says_that_the_first_result_is_the_one_compared(app, player):
    link = played(app, None, 2).page.link
    player.accept(link)
    assert not player.press("UDD").has("#first-result")
    player.accept(link)
    page = player.press("DQ")
    assert page.verdict == "win"
    assert page.text("#first-result") == "순위에는 첫 결과만 반영됩니다: 성공 · 시도 1번 · 실수 0번"


def test_a_new_nickname_replaces_the_old_whichever_link_is_opened_last(app, player):
    sender = played(app, None, 0, "old")
    old, new = sender.page.link, sender.rename("new").link
    player.start("UUU")
    assert [names(player.open(link)) for link in (old, new, old)] == [["old"], ["new"], ["new"]]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (" 민수 ", "민수"),
        ("\u1106\u1175\u11ab" * 8, "민" * 8),
        ("Jennifer\xa0", "Jennifer"),
        *(
            (f"{odd}민수{odd}", "민수")
            for odd in ("\t", "\u200b", "\ufeff", "\r\n", "\u3164 \u200e")
        ),
        ("￣￣", "￣￣"),
        (MARKUP, MARKUP),
        *((name, name) for name in JOINED_NAMES),
    ],
)
def test_a_nickname_stays_text_and_an_empty_one_restores_the_animal(app, player, typed, name):
    sender = played(app, None, 0)
    (animal,) = names(player.open(sender.page.link))
    assert sender.page.has("#nickname[placeholder='친구에게 보일 닉네임']")
    player.accept(sender.rename(typed).link)
    page = player.press("DQ")
    assert names(page)[0] == name
    assert page.text("#versus bdi") == name
    assert not page.has("bdi *")
    assert names(player.open(sender.rename("").link))[0].split()[0] == animal


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("123456789", "너무 깁니다"),
        *[(f"a{odd}b", "제어 문자") for odd in "\x00\n\t\x7f\u202e\u2066\u200f\u061c\u2028\u200b"],
        *[(blank, "투명 문자") for blank in ("\u3164", "\u200d", "\ufe0f\xa0", "\u2800", "\u200c")],
        ("👩‍👩‍👧" * 3, "자리를 많이"),
    ],
    ids=ascii,
)
def test_a_bad_nickname_is_refused_on_its_own_screen(player, typed, cause):
    link, cookie = player.play_daily().link, player.cookie
    for path in "/", "/daily", link:
        heading = player.open(path).text("h1")
        page = player.rename(typed)
        assert page.status == 422
        assert page.text("h1") == heading
        assert player.cookie == cookie
        assert page.error.startswith("[ERROR] ")
        assert cause in page.error
        assert page.has("#nickname[aria-invalid]")


def test_saving_a_nickname_leads_back_to_its_screen_and_starts_nothing(player):
    link = player.play_daily().link
    player.play("UUU", "U")
    for path in "/daily", link:
        heading = player.open(path).text("h1")
        assert player.rename(path[1]).text("h1") == heading
        assert player.page.notice == "named"
    assert player.open().grid == ["O..", "..."]


@pytest.mark.slow
def test_the_result_gives_english_places_and_a_link_holds_eight(app, player):
    link, places = None, []
    for falls in range(1, 10):
        friend = played(app, link, falls)
        link = friend.open(headers={"Accept-Language": "en"}).link
        places.append(friend.page.has("#versus") and friend.page.text("#versus"))
    assert places[2:4] == ["3rd of 3", "4th of 4"]
    page = player.open(link)
    assert [row[4] for row in page.standings] == ["2", "3", "4", "5", "6", "7", "8", "10"]
    tags = {tag["property"]: tag["content"] for tag in page.soup.select("[property]")}
    assert tags["og:locale"] == "en_US"
    assert page.soup.html["lang"] == "ko"
    assert tags["og:description"].endswith("At least 9 players so far.")


def test_a_post_that_came_without_cookies_erases_no_table(app, player):
    link = played(app, None, 0).page.link
    form = player.open(link).form()
    player.clear_cookies()
    player.send((link, form[1] | {"turn": "a game"}))
    assert player.page.status == 400
    assert tables_of(player) is None


@pytest.mark.parametrize("damage", ["", "garbage", "cut", "key"])
def test_a_lost_table_costs_only_the_table(app, player, damage):
    player.accept(played(app, played(app, None, 0).page.link, 1).page.link)
    player.press("UDD")
    elsewhere = world.app(SECRET_KEY=OTHER_KEY).extensions["standings_seal"].close(b"")
    damaged = {"cut": tables_of(player)[:-9], "key": elsewhere}.get(damage, damage)
    player.client.set_cookie(TABLES_COOKIE, damaged)
    assert player.open().verdict == "win"
    assert len(player.page.standings) == 2
    assert player.open("/records").totals == [1, 1, 0, 0]


@pytest.mark.slow
def test_the_cookie_of_tables_stays_under_1500_bytes_and_keeps_three_bridges(app, player):
    random, links, sizes = Random(0), [], []
    player.start("UUU")
    for _ in range(4):
        link = None
        for _ in range(8):
            name = "".join(chr(random.randrange(0x1F300, 0x1F600)) for _ in range(8))
            link = played(app, link, 0, name).page.link
            links.append(link)
        sizes += map(len, player.open(link).response.headers.getlist("Set-Cookie"))
    assert 1200 < max(sizes) <= 1500
    assert [len(player.open(first).standings) for first in links[8::8]] == [8, 8, 8]


@pytest.mark.parametrize("moves_first", [False, True])
def test_a_moved_player_stays_one_row_and_cannot_replay_a_reply(app, player, friend, moves_first):
    player.play("UUU", "UUU")
    early = player.transfer_link()
    player.play_daily(3)
    friend.accept(player.rename("A").link)
    reply = friend.press(world.todays_bridge).link
    phone = Visitor(app)
    phone.accept(early if moves_first else player.transfer_link())
    assert [row[4] for row in phone.open(reply).standings] == ["1", "4"]
    assert not phone.open("/daily").has("form[action='/daily']")
    assert phone.accept(reply).text("#kind") == "연습 · 오늘의 다리"
    again = phone.press(world.todays_bridge).link
    assert [row[4] for row in friend.open(again).standings] == ["1", "4"]
    assert names(friend.page)[1] == "A"


def test_the_sender_is_shown_even_when_the_table_is_full_of_better_results(player):
    player.start("UUU")
    better = [entry(n) for n in range(MOST_IN_A_TABLE)]
    for first in range(0, MOST_IN_A_TABLE, 5):
        player.open(link_from(*better[first : first + 5]))
    sender = entry(99, attempts=9, slips=3, name="last")
    rows = player.open(link_from(sender)).standings
    assert len(rows) == MOST_IN_A_TABLE + 1
    assert rows[-1][1:] == ["last", "성공", "3", "9"]


def test_opening_a_link_under_a_wrong_key_leaves_the_standings_cookie(app, player):
    player.accept(played(app, None, 0).page.link)
    wrong = player.moved_to(world.app(SECRET_KEY=OTHER_KEY))
    assert wrong.open(played(wrong.client.application, None, 0).page.link).has("#unreadable")
    assert tables_of(wrong) == tables_of(player)


def test_a_move_does_not_write_the_standings_over_another_tabs(app, player):
    player.accept(played(app, None, 0).page.link)
    (redirect,) = player.press("U").response.history
    assert not any(TABLES_COOKIE in cookie for cookie in redirect.headers.getlist("Set-Cookie"))


@pytest.mark.parametrize(
    ("rows", "to_beat"),
    [
        ([entry(1, False, name=MARKUP)], f"{MARKUP} 님 결과: 실패"),
        ([entry(1, False), entry(2, True, 8, 1, MARKUP)], f"1등 {MARKUP}: 실수 1 · 시도 8"),
        ([entry(1, False), entry(2, False)], "아직 건넌 사람이 없습니다."),
    ],
)
def test_the_score_to_beat_is_the_leaders(player, rows, to_beat):
    assert player.accept(link_from(*rows)).text("#to-beat") == to_beat


def test_a_row_from_another_browser_stays_and_its_owner_sees_it_marked(app, player, friend):
    first_browser = Visitor(app)
    first_browser.play_daily(2)
    friend.accept(player.play_daily().link)
    friend.finish(world.todays_bridge, 1)
    player.accept(first_browser.transfer_link())
    theirs = friend.open(player.open().link)
    ours = player.open(theirs.link)
    for page in ours, theirs:
        assert [(row[0], row[4]) for row in page.standings] == [("1", "1"), ("2", "2"), ("3", "3")]
    assert names(ours)[0].endswith("(나, 다른 브라우저)")
    assert [row["data-place"] for row in ours.soup.select("[data-you]")] == ["3"]
    assert [ours.verdict, theirs.verdict] == ["loss", "win"]


def test_the_standings_move_to_a_new_key_at_the_next_action(app, player):
    player.accept(played(app, played(app, None, 0).page.link, 1).page.link)
    rotated = player.moved_to(world.app(SECRET_KEY=OTHER_KEY, SECRET_KEY_FALLBACKS=[KEY]))
    rotated.press("U")
    assert len(rotated.moved_to(world.app(SECRET_KEY=OTHER_KEY)).press("DD").standings) == 3


def test_when_the_cookie_overflows_the_tables_in_use_are_the_last_to_go(player):
    random = Random(0)

    def full_link(bridge):
        """Nobody is in two of these, and no name can be compressed."""
        names = ["".join(chr(random.randrange(0xAC00, 0xD7A3)) for _ in range(8)) for _ in range(8)]
        return link_from(*(entry(random.randrange(10**9), name=n) for n in names), bridge=bridge)

    player.open(full_link(world.today))
    player.accept(full_link(1))
    for bridge in range(2, 6):
        player.open(full_link(bridge))
    token = player.client.get_cookie(TABLES_COOKIE).value
    held = list(standings_cookie.read(token, Seal([KEY], "standings")))
    assert len(held) < 6
    assert held[:2] == [world.today, 1]
    assert held[-1] == 5
