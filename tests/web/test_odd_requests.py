"""Whatever a request holds, it gets no 500 and leaves the game as it was."""

from urllib.parse import urlencode

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from ..support.generated import FORM, MULTIPART, Generator
from ..support.strategies import header_text
from ..support.visitor import Visitor


@pytest.mark.parametrize("body", [{"move": "D"}, {"move": 5}, [1], None, "text"])
def test_json_is_not_a_form(crossing, body):
    assert crossing.open("/", "POST", json=body).status == 400


@pytest.mark.parametrize(
    ("disposition", "status"),
    [
        ('; name="extra"', 422),
        ("", 400),
        ('; name="move"; filename="a"', 400),
        ("; filename=a", 400),
    ],
)
def test_a_multipart_body_may_hold_only_named_text(crossing, disposition, status):
    parts = {f'; name="{name}"': value for name, value in crossing.page.form()[1].items()}
    body = "".join(
        f"--x\r\nContent-Disposition: form-data{head}\r\n\r\n{value}\r\n"
        for head, value in (parts | {disposition: "D"}).items()
    )
    assert crossing.open("/", "POST", data=body + "--x--", content_type=MULTIPART).status == status


@pytest.mark.parametrize("name", ["filename", "FileName"])
def test_any_text_may_come_in_a_multipart_field(player, name):
    action, hidden = player.play("UDD", "UDD").form("#naming")
    data = hidden | {"nickname": name}
    page = player.open(action, "POST", data=data, content_type="multipart/form-data")
    assert page.has(f"#nickname[value={name}]")


# Werkzeug does not close its buffer for an upload that is cut short. The buffer is only memory.
@pytest.mark.filterwarnings("ignore:Unclosed file <tempfile.Spooled:ResourceWarning")
@pytest.mark.slow
def test_generated_requests_reach_every_answer_but_a_500():
    assert set(Generator(seed=0).run(3000)) == {200, 303, 400, 403, 404, 405, 413, 422}


@settings(max_examples=30)
@given(st.sampled_from([("/", "move"), ("/new", "length"), ("/new", "preset")]), st.binary())
@example(("/", "move"), b"\xff\xfe")
@example(("/new", "length"), b"%ff%ed%a0%80%00")
def test_any_bytes_in_a_field_are_refused(crossing, target, typed):
    path, field = target
    body = urlencode(crossing.open(path).form()[1] | {field: "?"}).encode() + typed
    assert crossing.open(path, "POST", data=body, content_type=FORM).status in (400, 422)


@settings(max_examples=40)
@given(st.text() | st.text("0123456789５ ", max_size=3))
def test_any_text_is_a_length_or_a_refusal(app, typed):
    player = Visitor(app)
    page = player.send(player.open().form(), length=typed)
    if typed.strip().isdecimal() and 3 <= int(typed) <= 20:
        assert page.grid == ["." * int(typed)] * 2
    else:
        assert page.status == 422


@settings(max_examples=30)
@given(header_text | st.sampled_from(["multipart/form-data", "multipart/form-data; boundary=x"]))
def test_any_content_type_is_handled(crossing, content_type):
    page = crossing.open("/", "POST", data=b"--x\r\n\xff", content_type=content_type)
    assert page.status == 400


@settings(max_examples=40)
@given(st.sampled_from(["Accept-Language", "Accept-Encoding", "Referer", "Range"]), header_text)
@example("Referer", "https://[")
@example("Accept-Language", "ko;q=nan,;;,=,en;q=1e999")
def test_odd_headers_do_not_stop_a_move(app, name, value):
    player = Visitor(app)
    action, fields = player.start("UUU").form()
    options = {"headers": {name: value}, "base_url": "https://localhost"}
    assert player.client.post(action, data=fields | {"move": "U"}, **options).status_code == 303
    assert player.client.get("/", **options).status_code == 200
