"""The WSGI application. Survey requests skip what only the admin site needs."""

import os
import sys
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from django.core.handlers.exception import convert_exception_to_response
from django.core.handlers.wsgi import WSGIRequest
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.urls import get_resolver
from django.utils.module_loading import import_string

SURVEY_MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "howalike.site.middleware.content_security_policy",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "howalike.site.settings")
# Each query gives up the GIL. Beside a busy export, getting it back would take 5 ms each time.
sys.setswitchinterval(0.0005)
site = get_wsgi_application()
survey_urls = get_resolver("annotation.urls")


def survey_page(request: HttpRequest) -> HttpResponse:
    found = survey_urls.resolve(request.path_info)
    response: HttpResponse = found.func(request, **found.kwargs)
    return response


survey: Any = convert_exception_to_response(survey_page)
for name in reversed(SURVEY_MIDDLEWARE):
    survey = import_string(name)(survey)


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    if not environ["PATH_INFO"].startswith("/s/"):
        return site(environ, start_response)
    # All that a survey needs of Django's request signals.
    connection.close_if_unusable_or_obsolete()
    response = survey(WSGIRequest(environ))
    headers = [*response.items(), ("Content-Length", str(len(response.content)))]
    headers += [("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values()]
    start_response(f"{response.status_code} {response.reason_phrase}", headers)
    return [response.content]
