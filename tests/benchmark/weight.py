"""Bytes on the wire, as the game itself compresses them."""

from bs4 import BeautifulSoup

from .cpu import before_step_11


def _size(client, path, language):
    headers = {"Accept-Encoding": "gzip", "Accept-Language": language}
    response = client.get(path, headers=headers)
    assert response.status_code == 200
    return len(response.data)


def cold_visit(app, language):
    """The size of the start page and of every file that it loads."""
    page = BeautifulSoup(app.test_client().get("/").text, "html.parser")
    paths = ["/", *(tag.get("href") or tag["src"] for tag in page.select("link, [src]"))]
    return {path: _size(app.test_client(), path, language) for path in paths}


def report():
    client = before_step_11().client
    for language in ("ko", "en"):
        sizes = cold_visit(client.application, language)
        print(f"{language}: cold visit {sum(sizes.values())} bytes {sizes}")
        print(f"{language}: step 11 of 20 {_size(client, '/', language)} bytes")
