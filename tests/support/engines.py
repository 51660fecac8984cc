"""Firefox and WebKitGTK, under Selenium."""

import os
import shutil
import subprocess
from contextlib import contextmanager

from selenium import webdriver

from .needs import missing


@contextmanager
def firefox(home):
    program, driver = (
        shutil.which("firefox-esr") or shutil.which("firefox"),
        shutil.which("geckodriver"),
    )
    if not (program and driver):
        missing("no Firefox found: put geckodriver, and firefox-esr or firefox, on PATH")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("--headless")
    options.set_preference("network.dns.disabled", True)  # a new profile would call home
    service = webdriver.FirefoxService(driver, env=os.environ | {"HOME": str(home)})
    with webdriver.Firefox(options, service) as browser:
        yield browser


@contextmanager
def webkit(home):
    if not ((driver := shutil.which("WebKitWebDriver")) and shutil.which("Xvfb")):
        missing("no WebKit found: install webkit2gtk-driver and xvfb")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as screen:
        try:
            where = {"DISPLAY": f":{int(screen.stdout.readline())}", "HOME": str(home)}
            service = webdriver.WebKitGTKService(driver, env=os.environ | where)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as browser:
                yield browser
        finally:
            screen.terminate()
