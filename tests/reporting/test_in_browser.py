from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

import pandas as pd
import pytest

from scsol.reporting import overview

PHONE_PX, PRINTED_A4_PX = 360, 718


@pytest.fixture(scope="module")
def report(tmp_path_factory, loxoprofen_page, hostile_page, provenance):
    pages, folder = (loxoprofen_page, hostile_page), tmp_path_factory.mktemp("reports")
    metrics = pd.concat([page.metrics for page in pages])
    index = overview.render([page.summary for page in pages], [], metrics, loxoprofen_page.labels, provenance)
    for name, content in (index | loxoprofen_page.files | hostile_page.files).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


@pytest.fixture
def tab(browser):
    tab = browser.new_page(offline=True)
    yield tab
    tab.close()


def visit_every_page(tab, report):
    paths = sorted(report.rglob("*.html"))
    assert len(paths) == 3
    for path in paths:
        tab.goto(path.as_uri())
        tab.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        yield path


def test_no_outside_requests_broken_links_or_errors(tab, report):
    requests, faults = [], []
    tab.on("request", lambda request: requests.append(request.url))
    for event in ("console", "pageerror", "requestfailed", "dialog"):
        tab.on(event, lambda fault: faults.append(fault))
    for path in visit_every_page(tab, report):
        assert tab.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
        for link in map(urlparse, tab.evaluate("[...document.links].map(link => link.href)")):
            assert link.scheme == "file"
            assert Path(url2pathname(link.path)).is_file(), (path, link)
            assert not link.fragment or tab.locator(f"#{link.fragment}").count() == 1
    assert faults == []
    assert [url for url in requests if not url.startswith(report.as_uri())] == []


def test_a_phone_needs_no_sideways_scrolling_or_zoom(tab, report):
    tab.set_viewport_size({"width": PHONE_PX, "height": 700})
    smallest = (
        "Math.min(...[...document.querySelectorAll('body *')].map(e => parseFloat(getComputedStyle(e).fontSize)))"
    )
    for path in visit_every_page(tab, report):
        assert tab.evaluate("document.documentElement.scrollWidth") <= PHONE_PX, path
        assert tab.evaluate(smallest) >= 12
        assert tab.evaluate("[...document.images].every(image => image.width >= 0.95 * image.naturalWidth)")


def test_print_cuts_off_no_table_and_unfolds_the_rest(tab, report, loxoprofen_page):
    tab.emulate_media(media="print")
    tab.set_viewport_size({"width": PRINTED_A4_PX, "height": 1000})
    for path in visit_every_page(tab, report):
        assert tab.evaluate("document.documentElement.scrollWidth") <= PRINTED_A4_PX, path
    tab.goto((report / loxoprofen_page.summary["path"]).as_uri())
    assert tab.evaluate(
        "[...document.querySelectorAll(':not(.scores) > * > table')].every(table => table.checkVisibility())"
    )


def test_the_series_table_sorts_and_searches(tab, report, hostile_name):
    tab.goto((report / "index.html").as_uri())
    names = tab.locator("#series-table tbody tr:visible td:first-child")
    for heading, expected in [
        ("Points", [hostile_name, "loxoprofen"]),  # 7 before 32, as numbers
        ("Points", ["loxoprofen", hostile_name]),
        ("Crossover", ["loxoprofen", hostile_name]),  # unknown goes last, either way
        ("Crossover", ["loxoprofen", hostile_name]),
    ]:
        tab.get_by_role("button", name=heading).click()
        assert names.all_inner_texts() == expected
    tab.get_by_role("searchbox").fill("β-CAROTENE")
    assert names.all_inner_texts() == [hostile_name]
    names.get_by_role("link").click()
    assert tab.locator("h1").inner_text() == hostile_name
