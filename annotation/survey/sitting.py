"""A participant's own address, which always shows the page that they have reached."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from annotation import sittings
from annotation.deletion import withdraw
from annotation.models import Participant, Stage, Task
from annotation.sittings import Sitting, find_sitting
from annotation.survey import answers
from annotation.survey.endings import describe_ending
from annotation.survey.items import describe_item, item_page
from annotation.survey.responses import markdown, not_found, page, see_other, survey_view
from howalike.errors import InputError


@survey_view
def sitting_page(request: HttpRequest, token: str) -> HttpResponse:
    sitting = find_sitting(token)
    if sitting and request.method == "POST":
        form = request.POST.dict()
        if form.get("step") == sitting.step:
            try:
                _submit(sitting, form)
            except InputError as error:
                return _show(sitting, form, 422, error=str(error))
        # A browser's own form is redirected, so that Back and Reload work. A script, which has
        # neither, saves the round trip.
        if "text/html" in request.META.get("HTTP_ACCEPT", ""):
            return see_other(sitting.address)
        sitting = find_sitting(token)
    return _show(sitting, {}) if sitting else not_found()


@survey_view
def withdrawal_page(request: HttpRequest, token: str) -> HttpResponse:
    if not (sitting := find_sitting(token)):
        return not_found()
    if request.method == "POST":
        withdraw(Participant.everything.get(pk=sitting.id))
        return see_other(sitting.address)
    return page("withdraw", study=sitting.plan.study, preview=sitting.preview, back=sitting.address)


def _submit(sitting: Sitting, form: dict[str, str]) -> None:
    plan = sitting.plan
    if sitting.stage == Stage.ITEM and plan.study.task == Task.RATING:
        sittings.record_rating(sitting, answers.read_rating(form.get("rating", "")))
    elif sitting.stage == Stage.ITEM:
        sittings.record_words(sitting, answers.read_words(form.get("words", "")))
    elif sitting.stage == Stage.SCREENING:
        sittings.record_screening(sitting, answers.read_replies(plan.screening, form))
    elif sitting.stage == Stage.CLOSING:
        comment = form.get("comment", "") if plan.study.comment_box else ""
        replies = answers.read_replies(plan.demographics, form)
        sittings.record_closing(sitting, replies, answers.read_text(comment, answers.MAX_COMMENT))
    else:
        sittings.move_on(sitting)


def _show(
    sitting: Sitting, form: dict[str, str], status: int = 200, error: str = ""
) -> HttpResponse:
    plan, study = sitting.plan, sitting.plan.study
    if sitting.stage == Stage.ITEM and sitting.position >= sitting.warm_up and not error:
        return item_page(sitting)
    context: dict[str, Any] = {
        "study": study,
        "preview": sitting.preview,
        "address": sitting.address,
        "step": sitting.step,
        "error": error,
        "typed": form,
    }
    if sitting.stage in (Stage.ITEM, Stage.FEEDBACK):
        name = "item" if sitting.stage == Stage.ITEM else "feedback"
        context |= describe_item(sitting)
    elif sitting.stage == Stage.INSTRUCTIONS:
        name = "instructions"
        context |= {
            "instructions": markdown(study.instructions),
            "count": sitting.length - sitting.warm_up,
            "warm_up": sitting.warm_up,
        }
    elif sitting.stage == Stage.END:
        name = "notice"
        context |= describe_ending(sitting)
    else:
        name, closing = "questions", sitting.stage == Stage.CLOSING
        asked = plan.demographics if closing else plan.screening
        context |= {
            "closing": closing,
            "questions": [(question, form.get(f"q_{question.name}", "")) for question in asked],
        }
    return page(name, status, **context)
