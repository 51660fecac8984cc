"""Bytes on the wire, as the game itself compresses them."""

from bs4 import BeautifulSoup

from .visitor import Visitor


def size_of(client, path, language, encoding):
    response = client.get(path, headers={"Accept-Encoding": encoding, "Accept-Language": language})
    assert response.status_code == 200
    return len(response.data)


def files_of(client, path):
    page = BeautifulSoup(client.get(path).text, "html.parser")
    # Unlike a selector, this also finds the links that wait in a <template>.
    return [tag.get("href") or tag["src"] for tag in page.find_all(["link", "script", "img"])]


def first_game(app, language, encoding):
    """The size of every file and of every page, from the start to the result of 20 steps."""
    player, files, pages = Visitor(app), {}, {}
    for screen, go_there in {
        "start": player.open,
        "crossing": lambda: player.send(
            player.start("UD" * 10).form(), move="U", then="DU" * 8 + "D"
        ),
        "fallen": lambda: player.press("D"),
        "result": lambda: player.send(player.page.form(), command="R", then="UD" * 10),
    }.items():
        go_there()
        pages[screen] = size_of(player.client, "/", language, encoding)
        for path in files_of(player.client, "/"):
            files[path] = size_of(player.client, path, language, encoding)
    return files, pages
