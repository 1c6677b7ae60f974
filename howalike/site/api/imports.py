"""Uploads. Each answers 202 with a job, which for a small file is done already."""

from typing import Any

from rest_framework import serializers
from rest_framework.response import Response

from annotation.models import Group
from generator.models import Dataset
from howalike.site.api.base import Fields, View, Visible
from howalike.site.imports import Order
from howalike.site.uploads import start_import, start_preview
from howalike.tables.limits import SUMMARY


def _text(most: int, about: str | None = None) -> serializers.CharField:
    return serializers.CharField(required=False, allow_blank=True, max_length=most, help_text=about)


class FileSerializer(Fields):
    file = serializers.FileField(help_text=SUMMARY)
    preview = serializers.BooleanField(
        default=False, help_text="Save nothing: the job's result says what was understood."
    )


class ScaledFileSerializer(FileSerializer):
    scale = _text(30, "The file's scale, such as 1-7, if it is not 0 to 10.")


class PairsFileSerializer(ScaledFileSerializer):
    name = _text(200)
    credit = _text(2000)
    licence = _text(200)


class RatingsFileSerializer(ScaledFileSerializer):
    group = serializers.ChoiceField(Group.values, required=False, help_text="Everyone's.")
    column = _text(200, "The column of ratings, where that is not plain.")
    skip_unknown_items = serializers.BooleanField(default=False)


class StudyFileSerializer(RatingsFileSerializer):
    name = _text(200)
    dataset = Visible(Dataset, required=False, help_text="What was rated, if not the file's texts.")


class GoldFileSerializer(ScaledFileSerializer):
    replace = serializers.BooleanField(default=False, help_text="Earlier ones of these roles go.")


class ScoresFileSerializer(FileSerializer):
    column = _text(200, "Take only this column of scores.")
    name = _text(60)


def import_file(view: View, serializer: type[FileSerializer], kind: str, **target: Any) -> Response:
    fields = view.given(serializer) | target
    file, preview = fields.pop("file"), fields.pop("preview")
    order = Order(kind, **{name: getattr(value, "pk", value) for name, value in fields.items()})
    if preview:
        return view.started(start_preview(view.user, file, order, keep=False))
    return view.started(start_import(view.user, file, order))
