"""One series' page, figures, exports and saved models."""

from typing import Any

from scsol.pipeline.bundle import Bundles, Unit
from scsol.pipeline.pages import page_unit
from scsol.pipeline.records import frame_from_plain
from scsol.pipeline.steps.metrics import read_results
from scsol.reporting import series_page
from scsol.reporting.series_record import SeriesRecord


def make(spec: dict[str, Any], inputs: Bundles) -> Unit:
    fields = inputs.json(spec["record"], "data.json")
    notes = fields.pop("notes")
    record = SeriesRecord(**{name: frame_from_plain(columns) for name, columns in fields.items()}, notes=notes)
    results = read_results(spec["results"], inputs)
    return page_unit(series_page.render(record, results, spec["labels"], spec["window"], spec["exports"]), [results])
