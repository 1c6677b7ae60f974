"""The components of the workspace's templates: `{% load workspace %}`."""

from typing import Any

from django import template
from django.core.paginator import Page
from django.forms import BaseForm
from django.template.context import RequestContext
from django.urls import reverse

from howalike.site.admin.shell import ROUTES

register = template.Library()

MENU_GROUPS = ("Collect", "Measures", "Workspace")


@register.inclusion_tag("workspace/parts/menu.html", takes_context=True)
def menu(context: RequestContext) -> dict[str, Any]:
    here = context.request.path.removeprefix("/admin/")
    entries = sorted((route for route in ROUTES if route.menu), key=lambda route: route.order)
    # The longest matching path wins, so the home page stands for whatever has no entry of its own.
    current = max((route.path for route in entries if here.startswith(route.path)), key=len)
    groups: dict[str, list[Any]] = {name: [] for name in MENU_GROUPS}
    for route in entries:
        group, label = str(route.menu).split("/")
        groups[group].append((label, f"admin:{route.name}", route.path == current))
    return {"groups": groups}


@register.inclusion_tag("workspace/parts/fields.html")
def fields(form: BaseForm) -> dict[str, Any]:
    """A form's errors and fields, under the headings of its `sections` if it has any."""
    declared = getattr(form, "sections", ())
    placed = {name for _, names in declared for name in names}
    rest = [field.name for field in form.visible_fields() if field.name not in placed]
    sections = [
        {
            "heading": heading.removesuffix("…"),
            "fields": [form[name] for name in names if name in form.fields],
            "foldable": heading.endswith("…"),
            "has_errors": any(name in form.errors for name in names),
        }
        for heading, names in [("", rest), *declared]
    ]
    return {"form": form, "sections": [section for section in sections if section["fields"]]}


@register.inclusion_tag("workspace/parts/pager.html", takes_context=True)
def pager(context: RequestContext, rows: Page[Any]) -> dict[str, Any]:
    return {"rows": rows, "query": context.request.GET}


@register.inclusion_tag("workspace/parts/copy.html")
def copyable(text: str, label: str = "link") -> dict[str, Any]:
    return {"text": text, "label": label}


@register.inclusion_tag("workspace/parts/post_button.html", takes_context=True)
def post_button(
    context: RequestContext, label: str, name: str, *arguments: Any, style: str = ""
) -> dict[str, Any]:
    """A button that posts to the page `admin:name`."""
    return {"label": label, "url": reverse(f"admin:{name}", args=arguments), "style": style}
