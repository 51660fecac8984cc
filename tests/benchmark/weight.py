"""The weight of a first game: its files, and each of its pages."""

from itertools import product

from ..support.weight import first_game
from ..support.world import world


def report():
    for language, encoding in product(("ko", "en"), ("br", "gzip")):
        files, pages = first_game(world.app(), language, encoding)
        print(f"{language}, {encoding}: {len(files)} files, {sum(files.values())} bytes; {pages}")
