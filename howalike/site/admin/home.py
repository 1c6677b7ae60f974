"""The first page: my studies, and the next step for each."""

from django.http import HttpResponse

from howalike.site.admin.shell import Request, page, show


@page("", menu="Collect/Studies", order=10)
def index(request: Request) -> HttpResponse:
    return show(request, "workspace/home.html")
