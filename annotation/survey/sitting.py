"""A participant's own address, which always shows the page that they have reached."""

import html
import re
from functools import lru_cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from annotation import sittings
from annotation.database import query
from annotation.defaults.texts import OTHER_ENDS, SCALE_ENDS
from annotation.deletion import withdraw
from annotation.models import Outcome, Participant, Recruiter, Role, Stage, Status, Task
from annotation.plan import Plan, load_link
from annotation.recruiters import way_back
from annotation.sittings import Sitting, find_sitting
from annotation.survey import answers
from annotation.survey.responses import markdown, not_found, page, render, see_other, survey_view
from howalike.errors import InputError

FAILED_ATTENTION_AT = 2
ENDINGS: dict[str, tuple[str, str, str]] = {
    Status.FINISHED: (Outcome.COMPLETED, "Thank you", "You have finished. Your answers are saved."),
    Status.SCREENED_OUT: (
        Outcome.SCREENED_OUT,
        "This study is not for you",
        "Your answers show that you are not among the people whom it needs. Thank you for trying.",
    ),
    Status.FAILED_QUIZ: (
        Outcome.FAILED_QUIZ,
        "The study ends here",
        "Your answers to the opening questions did not follow the instructions. Thank you for "
        "trying.",
    ),
    Status.WITHDRAWN: (Outcome.NO_CONSENT, "You have withdrawn", "Your answers are deleted."),
    Status.TURNED_AWAY: (
        Outcome.FULL,
        "This study is full",
        "It filled up while you were away. Thank you for your interest.",
    ),
}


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
            return see_other(request.path)
        sitting = find_sitting(token)
    return _show(sitting, {}) if sitting else not_found()


@survey_view
def withdrawal_page(request: HttpRequest, token: str) -> HttpResponse:
    if not (sitting := find_sitting(token)):
        return not_found()
    back = reverse("survey:sitting", args=[token])
    if request.method == "POST":
        withdraw(Participant.everything.get(pk=sitting.id))
        return see_other(back)
    return page("withdraw", study=sitting.plan.study, preview=sitting.preview, back=back)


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
        return _item_page(sitting)
    context: dict[str, Any] = {
        "study": study,
        "preview": sitting.preview,
        "address": f"/s/p/{sitting.token}",
        "step": sitting.step,
        "error": error,
        "typed": form,
    }
    if sitting.stage in (Stage.ITEM, Stage.FEEDBACK):
        name = "item" if sitting.stage == Stage.ITEM else "feedback"
        context |= _item(sitting)
    elif sitting.stage == Stage.INSTRUCTIONS:
        name = "instructions"
        context |= {
            "instructions": markdown(study.instructions),
            "count": sitting.length - sitting.warm_up,
            "warm_up": sitting.warm_up,
        }
    elif sitting.stage == Stage.END:
        name = "notice"
        context |= _ending(sitting)
    else:
        name, closing = "questions", sitting.stage == Stage.CLOSING
        asked = plan.demographics if closing else plan.screening
        context |= {
            "closing": closing,
            "questions": [(question, form.get(f"q_{question.name}", "")) for question in asked],
        }
    return page(name, status, **context)


def _item_page(sitting: Sitting) -> HttpResponse:
    """The page that nearly every request gets, filled in without the template engine."""
    item = _item(sitting)
    blanks = {
        "address": f"/s/p/{sitting.token}",
        "step": sitting.step,
        **{name: item[name] for name in ("heading", "done", "total")},
        **{f"text{number}": html.escape(text) for number, text in enumerate(item["texts"])},
    }
    form = _item_form(sitting.plan, item["category"], sitting.preview)
    return HttpResponse(form.format_map(blanks))


@lru_cache(maxsize=256)
def _item_form(plan: Plan, category: str, preview: bool) -> str:
    """The item page as a format string."""
    # No stored text holds a null character, so it can mark the blanks.
    blanks = {name: f"\0{name}\0" for name in ("address", "step", "heading", "done", "total")}
    texts = ["\0text0\0", "\0text1\0"][: 1 + plan.study.dataset.has_pairs]
    controls = plan.study.task == Task.RATING and _controls(plan, category)
    rendered = render(
        "item",
        study=plan.study,
        preview=preview,
        category=category,
        controls=controls,
        texts=texts,
        **blanks,
    )
    return re.sub(r"\0(\w+)\0", r"{\1}", rendered.replace("{", "{{").replace("}", "}}"))


def _item(sitting: Sitting) -> dict[str, Any]:
    plan, check = sitting.plan, sitting.check_item
    shown = check or sitting
    texts = [shown.text1, shown.text2] if plan.study.dataset.has_pairs else [shown.text1]
    category = "" if plan.study.dataset.has_pairs else shown.category
    done, total = sitting.position - sitting.warm_up, sitting.length - sitting.warm_up
    context: dict[str, Any] = {
        "texts": texts[::-1] if sitting.swapped else texts,
        "category": category,
        "controls": plan.study.task == Task.RATING and _controls(plan, category),
        "done": max(done, 0),
        "total": total,
        "heading": f"Question {done + 1} of {total}",
    }
    if check and sitting.role in (Role.PRACTICE, Role.QUIZ):
        quiz = sitting.role == Role.QUIZ
        kind = "entry quiz" if quiz else "practice"
        number = sitting.position + (sitting.stage == Stage.ITEM)
        context |= {
            "heading": f"Warm-up {number} of {sitting.warm_up}: {kind}",
            "instructions": quiz and markdown(plan.study.instructions),
            "second_try": quiz and sitting.tries,
        }
        if sitting.answer is not None and not quiz:
            low, high = f"{check.low:g}", f"{check.high:g}"
            context |= {
                "answer": f"{sitting.answer:g}",
                "fits": check.accepts(sitting.answer),
                "expected": low if low == high else f"from {low} to {high}",
                "feedback": check.feedback,
            }
    return context


@lru_cache(maxsize=256)
def _controls(plan: Plan, category: str) -> str:
    study = plan.study
    low, high = SCALE_ENDS.get(category, OTHER_ENDS)
    return render(
        "scale",
        study=study,
        points=range(11),
        low=study.low_label or low,
        high=study.high_label or high,
    )


def _ending(sitting: Sitting) -> dict[str, Any]:
    outcome, heading, text = ENDINGS[sitting.status]
    context: dict[str, Any] = {"heading": heading, "text": text}
    if sitting.status == Status.FINISHED:
        context["debrief"] = markdown(sitting.plan.study.debrief)
    elif sitting.status == Status.WITHDRAWN:
        context["address"] = ""
    if sitting.preview:
        return context | {"text": "The preview ends here. A participant would now get their code."}
    link_id, recruiter_id, code, finished_at, attention_missed = query(
        "SELECT link_id, recruiter_id, completion_code, finished_at, attention_missed "
        "FROM annotation_participant WHERE id = %s",
        sitting.id,
    )[0]
    link = load_link(sitting.plan, link_id)
    if finished_at:
        # Withdrawing one's answers afterwards does not forfeit the pay.
        failed = attention_missed >= FAILED_ATTENTION_AT
        separate = Outcome.FAILED_ATTENTION in link.codes | link.return_urls
        outcome = Outcome.FAILED_ATTENTION if failed and separate else Outcome.COMPLETED
    return context | {
        "link": link,
        "back": way_back(link, outcome, recruiter_id, code),
        "completed": outcome == Outcome.COMPLETED,
        "next_person": link.recruiter == Recruiter.DIRECT and link.key,
    }
