"""How a rendered page and its saved models are stored until the report is published."""

from scsol.config import COMPARISON
from scsol.evaluation.scoring import Results
from scsol.pipeline.bundle import Unit, as_json
from scsol.reporting.page import Page
from scsol.text import slug

SUMMARY = "summary.json"


def page_unit(page: Page, results: list[Results]) -> Unit:
    """Every name but `SUMMARY` is a path under `reports/`."""
    unit = {SUMMARY: as_json(page.summary), **page.files}
    for each in results:
        study = "" if each.task.study == COMPARISON else f"{slug(each.task.study)}/"
        for model, fits in each.fits.items():
            if fits.final:
                unit[f"models/{study}{slug(each.task.series)}/{model}.json"] = fits.final.to_json().encode()
    return unit
