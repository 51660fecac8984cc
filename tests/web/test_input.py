import pytest

EMPTY, SPACE = "아무것도 입력하지 않았습니다.", "공백만 입력했습니다."
NOT_WHOLE, RANGE = "정수여야 합니다.", "범위를 벗어났습니다."
LOWER, OTHER = "소문자는 쓸 수 없습니다.", "지금 선택할 수 없는 값입니다."
BESIDE = "글자 앞이나 뒤에 공백이 있습니다."
MARKUP = '"><script>alert(1)</script>'


def rows(table):
    return [
        pytest.param(typed, cause, id=ascii(typed)[:20])
        for cause, inputs in table.items()
        for typed in inputs
    ]


def assert_refused(player, form, cause, advice, **fields):
    before, cookie = player.page, player.cookie
    page = player.send(form, **fields)
    assert page.status == 422
    assert page.screen == before.screen
    assert page.grid == before.grid
    assert page.error.startswith("[ERROR] ")
    assert cause in page.error
    assert advice in page.error
    assert page.text("title").startswith("오류: ")
    assert page.has("[aria-describedby=error]") or "then" in fields  # which has no field
    assert player.cookie == cookie
    return page


@pytest.mark.parametrize(
    ("typed", "length"),
    rows(
        {
            3: ["3"],
            5: [" 5 ", "05", "+5", "５", "\uff0b５", "\u30005\t", "0" * 5000 + "5"],
            20: ["20", "２０"],
        }
    ),
)
def test_a_length_is_read_as_people_type_it(player, typed, length):
    assert player.send(player.open().form(), length=typed).grid == ["." * length] * 2


@pytest.mark.parametrize(
    ("typed", "cause"),
    rows(
        {
            EMPTY: ["", None],
            SPACE: [" ", "\t\u3000"],
            NOT_WHOLE: [
                "a",
                "3.5",
                "1_0",
                "1e1",
                "0x5",
                "-",
                "--5",
                "-3.5",
                "+",
                "+-5",
                "1 0",
                "²",
                "5칸",
                MARKUP,
            ],
            RANGE: [
                "0",
                "2",
                "21",
                "-3",
                " -5 ",
                "+21",
                "\uff0d５",
                "\u22123",
                "\u20135",
                "9" * 400,
                "9" * 5000,
            ],
        }
    ),
)
def test_a_bad_length_is_refused_and_kept(player, typed, cause):
    player.play("UDD", "U")
    form = player.open("/new").form()
    page = assert_refused(player, form, cause, "3부터 20", length=typed, rule="checkpoint")
    assert page.soup.select_one("#length[aria-invalid]")["value"] == (typed or "")
    assert page.has("[value=checkpoint][checked]")


@pytest.mark.parametrize("rule", ["", "RESTART", "other", ["restart", "checkpoint"]])
def test_an_unknown_rule_is_refused(player, rule):
    assert_refused(player, player.open().form(), "없는 재시도 규칙", "선택", length="5", rule=rule)


def test_two_faults_show_one_message(player):
    assert_refused(player, player.open().form(), RANGE, "3부터 20", length="2", rule="other")


@pytest.mark.parametrize(
    ("typed", "cause"),
    rows(
        {
            EMPTY: ["", None],
            SPACE: [" ", "\n"],
            LOWER: ["u", "d"],
            BESIDE: ["U ", " U", "D\n", "\u3000D\xa0"],
            OTHER: ["UD", "U D", "R", "R ", "Ｕ", "ㅕ", ["U", "D"], ["U", "U"]],
        }
    ),
)
def test_a_bad_move_is_refused(player, typed, cause):
    form = player.play("UDD", "U").form()
    assert_refused(player, form, cause, "위는 U, 아래는 D", move=typed)
    assert player.press("D").grid == ["O..", ".O."]


@pytest.mark.parametrize(
    ("typed", "cause"),
    rows(
        {
            EMPTY: ["", None],
            SPACE: [" "],
            LOWER: ["r", "q"],
            BESIDE: ["R ", " Q"],
            OTHER: ["RQ", "U"],
        }
    ),
)
def test_a_bad_command_is_refused(player, typed, cause):
    form = player.play("UDD", "D").form()
    assert_refused(player, form, cause, "재시도는 R, 종료는 Q", command=typed)
    assert player.press("R").attempts == 2


@pytest.mark.parametrize(
    ("letters", "fields", "advice"),
    [("D", {"move": "U"}, "재시도는 R"), ("U", {"command": "R"}, "위는 U")],
)
def test_an_answer_to_the_other_question_is_not_called_empty(player, letters, fields, advice):
    assert_refused(player, player.play("UDD", letters).form(), OTHER, advice, **fields)


def test_a_refused_move_is_shown_as_text(player):
    player.start("UDD")
    assert player.answer(MARKUP).text(".sent samp") == MARKUP


@pytest.mark.parametrize("then", ["u", "R", "U D", "U\n", "U" * 21, ["U", "D"]])
def test_bad_following_moves_refuse_the_whole_request(player, then):
    form = player.play("UDD", "U").form()
    assert_refused(player, form, "이어지는 이동", "20개까지", move="D", then=then)
