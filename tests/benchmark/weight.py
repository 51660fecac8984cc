"""The weight of a first visit, of a first game and of one page."""

from itertools import product

from ..support.weight import cold_visit, files_of, size_of
from .cpu import before_step_11


def report():
    client = before_step_11().client
    for language, encoding in product(("ko", "en"), ("br", "gzip")):
        cold = cold_visit(client.application, language, encoding)
        later = set(files_of(client, "/")) - set(cold)
        print(
            f"{language}, {encoding}: cold visit {sum(cold.values())} bytes (page {cold['/']}),"
            f" files that play adds {sum(size_of(client, f, language, encoding) for f in later)},"
            f" step 11 of 20 {size_of(client, '/', language, encoding)}"
        )
