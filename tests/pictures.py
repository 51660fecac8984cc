"""python -m tests.pictures: draw the link preview, the home icon and the README's picture."""

from io import BytesIO

from PIL import Image

from .support.chromium import chromium, serving
from .support.paths import ROOT
from .support.tab import PHONE, Tab
from .support.world import world

ONLY_THE_SCENE = """
    .stage .scene { --row: 135px; position: fixed; inset: 0; z-index: 1; border-radius: 0; }
    .stage .sky { height: 150px; }
    .progress, .bridge th { visibility: hidden; }
    #kind { color: white; font-size: 76px; font-weight: 800; line-height: 1; }
"""


def shot(page):
    return Image.open(BytesIO(page.screenshot(animations="disabled"))).convert("RGB")


def save(image, path, colours):
    packed = image.quantize(colours, Image.Quantize.MAXCOVERAGE, kmeans=3, dither=Image.Dither.NONE)
    packed.save(ROOT / path, optimize=True)


def draw(browser, address):
    def playing(bridge, letters, **options):
        tab = Tab(browser.new_page(base_url=address, locale="ko", **options))
        tab.start(bridge)
        tab.press(letters)
        return tab.page

    page = playing("UDDUDUD", "UDDU", viewport={"width": 1200, "height": 630}, bypass_csp=True)
    page.add_style_tag(content=ONLY_THE_SCENE)
    page.evaluate("() => (kind.textContent = document.querySelector('.brand').textContent)")
    save(shot(page), "static/preview.png", 256)

    page = browser.new_page(viewport={"width": 180, "height": 180})
    icon = (ROOT / "static/icon.svg").read_text(encoding="utf-8")
    page.set_content(f"<body style='margin: 22px; background: #151a45'>{icon}")
    save(shot(page), "static/home-icon.png", 4)

    laptop = {"viewport": {"width": 1040, "height": 664}, "color_scheme": "dark"}
    both = Image.new("RGB", (1450, 664), "white")
    both.paste(shot(playing("UDDUDUUDUDDU", "UURUDURUDDUDUU", **laptop)))
    both.paste(shot(playing("DUUDU", "DUD", **PHONE)), (1060, 0))
    both.save(ROOT / "docs/screenshot.png", optimize=True)


if __name__ == "__main__":
    with serving(world.app()) as address, chromium() as browser:
        draw(browser, address)
