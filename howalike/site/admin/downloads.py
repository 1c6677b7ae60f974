"""Download a study's or a dataset's tables."""

from django.http import HttpResponse, StreamingHttpResponse

from annotation.models import Study
from generator.models import Dataset
from generator.pair_files import dataset_table
from howalike.site.admin.shell import Request, page, show
from howalike.site.downloads import table_response
from howalike.site.exports import export_study, exports_of, file_stem

OFFERED_FORMATS = {"csv": "CSV", "xlsx": "Excel", "jsonl": "JSON Lines"}


@page("studies/<int:study>/files/")
def study_files(request: Request, study: Study) -> HttpResponse:
    return show(
        request,
        "workspace/files/study.html",
        exports=exports_of(study),
        formats=OFFERED_FORMATS,
        is_scored=study.evaluations.exclude(finished_at=None).exists(),
        has_recruiter_ids=study.participants.exclude(recruiter_id="").exists(),
    )


@page("studies/<int:study>/export/<slug:table>.<slug:format>")
def study_export(request: Request, study: Study, table: str, format: str) -> StreamingHttpResponse:
    identified = request.GET.get("recruiter_ids") == "1"
    output = export_study(study, table, recruiter_ids=identified)
    return table_response(file_stem(study, table + "-with-ids" * identified), format, *output)


@page("datasets/<int:dataset>/export.<slug:format>")
def dataset_export(request: Request, dataset: Dataset, format: str) -> StreamingHttpResponse:
    return table_response(file_stem(dataset, "items"), format, *dataset_table(dataset))
