"""The WSGI application. Survey requests skip the middleware that only the admin site needs."""

import os
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from django.core.handlers.exception import convert_exception_to_response
from django.core.handlers.wsgi import WSGIHandler
from django.core.wsgi import get_wsgi_application
from django.utils.module_loading import import_string

SURVEY_MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "howalike.site.middleware.content_security_policy",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]


class SurveyHandler(WSGIHandler):
    def load_middleware(self, is_async: bool = False) -> None:
        self._view_middleware: list[Any] = []
        self._exception_middleware: list[Any] = []
        chain = convert_exception_to_response(self._get_response)  # type: ignore[attr-defined]
        for name in reversed(SURVEY_MIDDLEWARE):
            chain = convert_exception_to_response(import_string(name)(chain))
        self._middleware_chain = chain


os.environ.setdefault("DJANGO_SETTINGS_MODULE", "howalike.site.settings")
site = get_wsgi_application()
survey = SurveyHandler()


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    handler = survey if environ["PATH_INFO"].startswith("/s/") else site
    return handler(environ, start_response)
