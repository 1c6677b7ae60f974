"""Read a report, and download its parts."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse, HttpResponseBase
from django.urls import reverse

from annotation.models import Study
from howalike.site.admin.shell import Request, page, show
from howalike.site.downloads import table_response
from scoring.models import Evaluation


@page("studies/<int:study>/results/")
def study_results(request: Request, study: Study) -> HttpResponse:
    """The latest report, or the way to one."""
    latest = study.evaluations.select_related("job").defer("results").first()
    running = latest.job if latest and latest.job and not latest.finished_at else None
    finished = study.evaluations.exclude(finished_at=None).first()
    return show(
        request,
        "workspace/results/study.html",
        unfinished=running,
        has_ratings=study.participants.filter(rating_count__gt=0).exists(),
        **(_report_context(finished) if finished else {}),
    )


@page("results/<int:evaluation>/")
def evaluation(request: Request, evaluation: Evaluation) -> HttpResponse:
    if not evaluation.finished_at:
        return show(request, "workspace/results/unfinished.html", unfinished=evaluation.job)
    return show(request, "workspace/results/report.html", **_report_context(evaluation))


@page("results/<int:evaluation>/tables/<slug:table>/")
def evaluation_table(request: Request, evaluation: Evaluation, table: str) -> HttpResponse:
    from scoring.report.page import shown_table
    from scoring.report.tables import PAGE_ROWS, read_page

    total = read_page(evaluation, table).total
    rows = Paginator(range(total), PAGE_ROWS).get_page(request.GET.get("page"))
    shown = shown_table(table, read_page(evaluation, table, rows.number - 1), _address(evaluation))
    return show(request, "workspace/results/table.html", shown=shown, rows=rows)


@page("results/<int:evaluation>/tables/<slug:table>.<slug:format>")
def evaluation_export(
    request: Request, evaluation: Evaluation, table: str, format: str
) -> HttpResponseBase:
    from scoring.report.tables import read_table

    return table_response(_stem(evaluation, table), format, *read_table(evaluation, table))


def _report_context(evaluation: Evaluation) -> dict[str, Any]:
    from scoring.evaluations import stale_reason
    from scoring.report.page import page_context
    from scoring.report.tables import first_pages

    report = page_context(evaluation.results, first_pages(evaluation), _address(evaluation))
    return {"evaluation": evaluation, "stale": stale_reason(evaluation), "report": report}


def _address(evaluation: Evaluation) -> str:
    return reverse("admin:evaluation", args=[evaluation.pk])


def _stem(evaluation: Evaluation, part: str) -> str:
    mark = "simulated-" if evaluation.results.get("simulated") else ""
    return f"{mark}results-{evaluation.pk}-{part}"
