"""Upload a table, see what was understood, and confirm."""

from typing import Any

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect

from annotation.models import Study
from generator.models import Dataset
from howalike.errors import InputError
from howalike.jobs.models import Job
from howalike.site import uploads
from howalike.site.admin import upload_forms as forms
from howalike.site.admin.shell import Request, address, follow, form_page, page, show
from howalike.site.imports import Order


@page("datasets/upload/")
def upload_pairs(request: Request) -> HttpResponseBase:
    return _upload_page(request, forms.PairsForm)


@page("studies/upload/")
def upload_study(request: Request) -> HttpResponseBase:
    return _upload_page(request, forms.StudyForm)


@page("studies/<int:study>/files/ratings/")
def upload_ratings(request: Request, study: Study) -> HttpResponseBase:
    return _upload_page(request, forms.RatingsForm, study=study.pk)


@page("studies/<int:study>/files/gold/")
def upload_gold(request: Request, study: Study) -> HttpResponseBase:
    return _upload_page(request, forms.GoldForm, study=study.pk)


@page("studies/<int:study>/files/demographics/")
def upload_demographics(request: Request, study: Study) -> HttpResponseBase:
    return _upload_page(request, forms.DemographicsForm, study=study.pk)


@page("datasets/<int:dataset>/upload-scores/")
def upload_scores(request: Request, dataset: Dataset) -> HttpResponseBase:
    return _upload_page(request, forms.ScoresForm, dataset=dataset.pk)


@page("lexicons/upload/")
def upload_lexicon(request: Request) -> HttpResponseBase:
    return _upload_page(request, forms.LexiconForm)


@page("uploads/")
def upload_preview(request: Request) -> HttpResponse:
    name = f"{uploads.FOLDER}/{request.GET.get('file', '')}"
    own = Job.objects.filter(owner=request.user, state=Job.State.DONE, arguments__keep=True)
    if "\0" in name or not (check := own.filter(arguments__upload=name).first()):
        raise InputError("This upload has been deleted. Upload the file again.")
    order = Order(**check.arguments["order"])
    if "cancel" in request.POST:
        uploads.discard_upload(check)
        return redirect(_source_page(order))
    if request.method == "POST":
        return follow(uploads.confirm_import(check))
    if started := uploads.import_of(check):
        return follow(started)
    return show(
        request,
        "workspace/files/preview.html",
        title=f"Check {check.arguments['filename']}",
        study=Study.objects.visible_to(request.user).filter(pk=order.study or 0).first(),
        kind=order.kind,
        **check.result["preview"],
    )


def _upload_page(
    request: Request, form_class: type[forms.UploadForm], **target: int
) -> HttpResponseBase:
    def save(form: forms.UploadForm) -> HttpResponseBase | Job:
        chosen = form.cleaned_data | target
        options: dict[str, Any] = {name: getattr(v, "pk", v) for name, v in chosen.items()}
        file = options.pop("file")
        check = uploads.start_preview(request.user, file, Order(form.kind, **options))
        if check.state == Job.State.FAILED:
            uploads.discard_upload(check)
            raise InputError(check.error)
        return redirect(check.result["url"]) if check.is_finished else check

    return form_page(
        request,
        form_class,
        save,
        title=form_class.title,
        lead=form_class.lead,
        kind=form_class.kind,
        submit="Check the file",
        cancel=_source_page(Order(form_class.kind, target.get("study"), target.get("dataset"))),
        template="workspace/files/upload.html",
        form_options={"user": request.user, "initial": {"base": request.GET.get("base")}},
    )


def _source_page(order: Order) -> str:
    if order.study:
        return address("study_checks" if order.kind == "gold" else "study_files", order.study)
    if order.kind == "scores" and order.dataset:
        return address("dataset", order.dataset)
    return address({"pairs": "datasets", "lexicon": "lexicons"}.get(order.kind, "index"))
