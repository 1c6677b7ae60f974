"""Who is paid what, and the lists to paste into a recruiter's site."""

from django.contrib import messages
from django.http import Http404, HttpResponse

from annotation.models import Participant, Recruiter, Study
from annotation.payments import (
    MINIMUM_HOURLY,
    approval_list,
    bonus_list,
    count_verdicts,
    pay_summary,
    payment_verdicts,
    set_bonus,
    set_payment,
)
from howalike.site.admin.participants import ticked_participants
from howalike.site.admin.shell import Request, back, page, paginate, show
from howalike.tables.cells import counted

LISTS = {"approve": ("Approval list", approval_list), "bonus": ("Bonus list", bonus_list)}


def approved_participants(study: Study, recruiter: str) -> list[Participant]:
    if recruiter not in Recruiter.values:
        raise Http404
    approved = {v.recruiter_id for v in payment_verdicts(study, recruiter) if v.approved}
    people = study.participants.filter(recruiter=recruiter).only("study", "recruiter_id")
    return [person for person in people if person.recruiter_id in approved]


@page("studies/<int:study>/payments/")
def study_payments(request: Request, study: Study) -> HttpResponse:
    identified = study.participants.filter(recruiter_id__gt="", link__isnull=False)
    used = set(study.links.order_by().values_list("recruiter", flat=True).distinct())
    recruiters = [r for r in Recruiter if r in used and identified.filter(recruiter=r).exists()]
    asked = [r for r in recruiters if r == request.GET.get("recruiter")]
    recruiter = next(iter(asked or recruiters), Recruiter.PROLIFIC)
    people = paginate(request, identified.filter(recruiter=recruiter).order_by("-pk"))
    verdicts = {v.recruiter_id: v for v in payment_verdicts(study, recruiter, people)}
    approved, held_back = count_verdicts(study, recruiter)
    return show(
        request,
        "workspace/participants/payments.html",
        title="Payments",
        pay=pay_summary(study),
        minimum=MINIMUM_HOURLY[study.currency],
        recruiters=recruiters,
        recruiter=recruiter,
        people=people,
        rows=[(person, verdicts.get(person.recruiter_id)) for person in people],
        approved=approved,
        held_back=held_back,
    )


@page("studies/<int:study>/payments/decide/", post_only=True)
def payments_decide(request: Request, study: Study) -> HttpResponse:
    if recruiter := request.POST.get("all_approved"):
        people = approved_participants(study, recruiter)
    else:
        people = ticked_participants(request, study)
    if "decision" in request.POST:
        set_payment(study, people, request.POST["decision"], request.user)
    else:
        set_bonus(study, people, request.POST.get("bonus", ""), request.user)
    messages.success(request, f"Saved for {counted(len(people), 'participant')}.")
    return back(request)


@page("studies/<int:study>/payments/<slug:recruiter>/<slug:kind>/")
def payment_list(request: Request, study: Study, recruiter: str, kind: str) -> HttpResponse:
    if kind not in LISTS:
        raise Http404
    title, write = LISTS[kind]
    text = write(study, recruiter).rstrip()
    return show(request, "workspace/participants/payment_list.html", title=title, text=text)
