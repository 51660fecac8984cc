"""Bytes on the wire, as the game itself compresses them."""

from bs4 import BeautifulSoup


def size_of(client, path, language, encoding):
    response = client.get(path, headers={"Accept-Encoding": encoding, "Accept-Language": language})
    assert response.status_code == 200
    return len(response.data)


def files_of(client, path):
    page = BeautifulSoup(client.get(path).text, "html.parser")
    return [tag.get("href") or tag["src"] for tag in page.select("link, [src]")]


def cold_visit(app, language, encoding):
    """The size of the start page and of every file that it names."""
    paths = ["/", *files_of(app.test_client(), "/")]
    return {path: size_of(app.test_client(), path, language, encoding) for path in paths}
