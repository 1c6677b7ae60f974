"""A study's links: recruiters with their codes, and personal invitations."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import get_object_or_404

from annotation.links import add_link, invite, outcomes_of, paste_url, remove_link, update_link
from annotation.models import Group, Link, Outcome, Recruiter, Study
from howalike.site.admin.forms import FieldsForm, LinesField
from howalike.site.admin.shell import Request, address, form_page, go, page, paginate, show
from howalike.site.admin.studies import launch_problems
from howalike.site.downloads import table_response
from howalike.site.exports import file_stem

INSTRUCTIONS = {
    Recruiter.DIRECT: "Send it to anyone. People need no account, and get a code at the end.",
    Recruiter.CROWD: "Have the platform put each worker's id in place of WORKER_ID. "
    "Each worker gets a personal completion code, unless you set one for all.",
    Recruiter.PROLIFIC: "Paste it into Prolific as the study's URL, exactly as it stands. "
    "Then enter the completion code that Prolific gives you.",
    Recruiter.SONA: "Paste it into SONA as the Study URL, exactly as it stands. "
    "Then enter SONA's client-side completion address.",
    Recruiter.CONNECT: "Paste it into Connect as the project's link; Connect adds each id itself. "
    "Then enter the project's completion code or redirect.",
}


class LinkForm(FieldsForm):
    class Meta(FieldsForm.Meta):
        model = Link
        fields = ["label", "group", "id_parameter", "fixed_pay", "enabled"]
        labels = {"label": "Name", "enabled": "People can join through this link"}
        help_texts = {"group": "The report compares the two groups' ratings."}

    def __init__(self, *data: Any, row: Link) -> None:
        super().__init__(*data, row=row)
        self.outcomes = [Outcome(outcome) for outcome in outcomes_of(row)]
        for outcome in self.outcomes:
            what = "Completion" if outcome == Outcome.COMPLETED else f"{outcome.label}:"
            self.fields[f"codes_{outcome}"] = forms.CharField(
                label=f"{what} code", required=False, initial=row.codes.get(outcome)
            )
            self.fields[f"return_urls_{outcome}"] = forms.CharField(
                label=f"{what} address", required=False, initial=row.return_urls.get(outcome)
            )
        self.fields["return_urls_completed"].help_text = (
            "Where people go at the end. For Prolific the code is enough."
            if row.recruiter == Recruiter.PROLIFIC
            else "Where people go at the end. {id} and {code} in it become theirs."
        )
        completed, *others = [[f"codes_{o}", f"return_urls_{o}"] for o in self.outcomes]
        self.sections = [
            ("When someone finishes", completed),
            ("Other outcomes…", [name for pair in others for name in pair]),
            ("More options…", LinkForm.Meta.fields),
        ]

    @property
    def link_fields(self) -> dict[str, Any]:
        asked = self.cleaned_data
        return {name: asked[name] for name in LinkForm.Meta.fields} | {
            name: {outcome.value: asked[f"{name}_{outcome}"] for outcome in self.outcomes}
            for name in ("codes", "return_urls")
        }


class InviteForm(forms.Form):
    names = LinesField(
        label="Whom to invite",
        help_text="One name or code a line. It is stored as that person's id, so codes are the "
        "more private choice. You send the links yourself.",
    )
    group = forms.ChoiceField(choices=Group.choices)


@page("studies/<int:study>/links/")
def study_links(request: Request, study: Study) -> HttpResponse:
    joined = dict(study.participants.values_list("link").annotate(people=Count("pk")))
    links = [
        (link, paste_url(link), INSTRUCTIONS[Recruiter(link.recruiter)], joined.get(link.pk, 0))
        for link in study.links.exclude(recruiter=Recruiter.INVITATION)
    ]
    return show(
        request,
        "workspace/links/list.html",
        title="Links",
        links=links,
        is_fresh=not joined,
        invited=study.links.filter(recruiter=Recruiter.INVITATION).count(),
        recruiters=[(recruiter.value, recruiter.label) for recruiter in INSTRUCTIONS],
        problems=[p for p, _ in launch_problems(study) if p.where == "links"],
    )


@page("studies/<int:study>/links/add/", post_only=True)
def link_add(request: Request, study: Study) -> HttpResponse:
    link = add_link(study, request.user, request.POST.get("recruiter", ""))
    return go("link_edit", study, link)


@page("studies/<int:study>/links/<int:number>/")
def link_edit(request: Request, study: Study, number: int) -> HttpResponseBase:
    link = get_object_or_404(study.links.exclude(recruiter=Recruiter.INVITATION), pk=number)

    def save(form: LinkForm) -> HttpResponse:
        update_link(link, request.user, **form.link_fields)
        messages.success(request, "Saved.")
        return go("study_links", study)

    return form_page(
        request,
        LinkForm,
        save,
        title=str(link),
        lead=INSTRUCTIONS[Recruiter(link.recruiter)],
        cancel=address("study_links", study),
        template="workspace/links/edit.html",
        form_options={"row": link},
        url=paste_url(link),
    )


@page("studies/<int:study>/links/<int:number>/switch/", post_only=True)
def link_switch(request: Request, study: Study, number: int) -> HttpResponse:
    link = get_object_or_404(study.links, pk=number)
    update_link(link, request.user, enabled="on" in request.POST)
    return go("study_links", study)


@page("studies/<int:study>/links/<int:number>/remove/", post_only=True)
def link_remove(request: Request, study: Study, number: int) -> HttpResponse:
    link = get_object_or_404(study.links, pk=number)
    remove_link(link, request.user)
    messages.success(request, "Nobody else can join through that link.")
    return go("invitations" if link.recruiter == Recruiter.INVITATION else "study_links", study)


@page("studies/<int:study>/links/invitations/")
def invitations(request: Request, study: Study) -> HttpResponseBase:
    def save(form: InviteForm) -> HttpResponse:
        invite(study, request.user, form.cleaned_data["names"], form.cleaned_data["group"])
        return go("invitations", study)

    links = paginate(request, study.links.filter(recruiter=Recruiter.INVITATION))
    people = {p.link_id: p for p in study.participants.filter(link__in=list(links))}
    return form_page(
        request,
        InviteForm,
        save,
        title="Personal invitations",
        submit="Make the links",
        template="workspace/links/invitations.html",
        links=links,
        rows=[(link, paste_url(link), people.get(link.pk)) for link in links],
    )


@page("studies/<int:study>/links/invitations.csv")
def invitations_export(request: Request, study: Study) -> StreamingHttpResponse:
    links = study.links.filter(recruiter=Recruiter.INVITATION, enabled=True)
    rows = [(link.label, paste_url(link)) for link in links]
    return table_response(file_stem(study, "invitations"), "csv", ["name", "link"], rows)
