"""The report in Chromium."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from cairn.cli.main import main

CHROMIUM = shutil.which("chromium")
pytestmark = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("CI"), reason="Chromium is not installed"
)
SHOWS_GRASS = """canvas => {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return new Uint32Array(data.buffer).includes(0xff38b27f);
}"""


def test_the_page_works_alone_and_shows_markup_as_text(bag, bench, team, markup, tmp_path):
    file = tmp_path / "page.html"
    assert main(["report", str(bag), str(bench), str(team), "--out", str(file)]) == 0
    faults, requests = [], []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM).new_page(offline=True)
        page.on("pageerror", lambda fault: faults.append(fault.message))
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(file.as_uri())

        woods, walk, fall = page.locator("article").all()
        expect(woods.locator("h2")).to_contain_text("<b>woods")
        expect(woods.locator(".lists")).to_contain_text(markup)
        expect(fall.locator(".name")).to_contain_text(markup)
        expect(page.locator("img")).to_have_count(0)

        expect(woods.locator(".now")).to_contain_text("1 oak log")
        page.locator("#slider").fill("3")
        expect(woods.locator(".now")).to_contain_text("collect oak_log 1")
        expect(walk.locator(".now")).to_contain_text("flee: zombie")
        expect(walk.locator(".now")).to_contain_text("12 -60 0")
        page.wait_for_function("() => [...PICTURES.values()].every((each) => each.complete)")
        page.locator("#slider").fill("2")
        assert woods.locator(".map canvas").evaluate(SHOWS_GRASS)

        card = page.locator(".team")
        expect(card.locator(".task.done")).to_contain_text(markup)
        expect(card.locator(".bar.failed")).to_have_count(3)
        card.locator(".task.stuck").last.click()
        expect(card.locator(".blockers")).to_contain_text("through 'B', waits for 'A', which has")
        card.locator("input").fill("5")
        expect(card.locator(".task.running")).to_have_count(2)

        page.locator("tbody tr").nth(1).click()
        expect(page.locator("article h2")).to_have_text(["successa · flat · start 1"])
        page.locator("tbody input").nth(2).check()
        expect(page.locator("article")).to_have_count(2)
    assert not faults
    assert [url for url in requests if not url.startswith("data:")] == [file.as_uri()]
