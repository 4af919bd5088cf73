"""Redraws the manual's pictures from the demo shop: python docs/images/make.py"""

import shutil
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

import sqlapriori as sa


def keep(name: str, png: bytes) -> None:
    picture = Image.open(BytesIO(png)).convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE, dither=0)
    picture.save(Path(__file__).with_name(f"{name}.png"), optimize=True)


lines = sa.datasets.demo()
rules = sa.mine(lines, tid="order_id", item="product", min_support=0.01).rules(min_confidence=0.5)

charts = {"network": rules.plot(), "groups": rules.diverse(8).evaluate(lines, by="store").plot()}
for name, chart in charts.items():
    chart.savefig(png := BytesIO(), dpi=110)
    keep(name, png.getvalue())

with TemporaryDirectory() as folder, sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(viewport={"width": 1280, "height": 680}, device_scale_factor=1.5)
    rules.write(path := Path(folder, "rules.html"))
    page.goto(path.as_uri())
    keep("explorer", page.screenshot())
    page.goto("about:blank")
    page.set_content(f'<div id="cell" style="width:560px;padding:12px">{rules._repr_html_()}</div>')
    keep("notebook", page.locator("#cell").screenshot())
