"""One study's page and saved models, or the page that says what it is waiting for."""

from typing import Any

from scsol.pipeline.bundle import Bundles, Unit
from scsol.pipeline.pages import page_unit
from scsol.pipeline.steps.metrics import read_results
from scsol.reporting import study_page
from scsol.reporting.page import Page


def make(spec: dict[str, Any], inputs: Bundles) -> Unit:
    results = [read_results(each, inputs) for each in spec["results"]]
    if spec["waiting"]:
        page = study_page.render_waiting(spec["study"], spec["block"], spec["waiting"])
    else:
        page = study_page.render(spec["study"], spec["block"], spec["labels"], results)
    return page_unit(Page(page.files, {"study": spec["study"], **page.summary}), results)
