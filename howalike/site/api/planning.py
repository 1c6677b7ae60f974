"""What a study would take."""

from dataclasses import asdict

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from howalike.site.api.base import View, fields_of
from scoring.statistics.planner import Assumptions, Budget, plan_study

AssumptionsSerializer = fields_of(Assumptions)


class Plans(View):
    tag = "studies"

    @extend_schema(request=AssumptionsSerializer, responses={200: fields_of(Budget)})
    def create(self, request: Request) -> Response:
        """The participants, minutes and money that a target precision needs. Nothing is stored."""
        return Response(asdict(plan_study(Assumptions(**self.given(AssumptionsSerializer)))))
