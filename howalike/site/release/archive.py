"""Writing a release's zip."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Count, Q, Sum
from django.template.loader import render_to_string
from django.utils import timezone

import howalike
from annotation.models import Study
from annotation.results import ratings_stamp
from annotation.studies import SETTINGS
from howalike.errors import InputError
from howalike.progress import Progress, silent
from howalike.site.exports import Export, export_study, exports_of, latest_scoring
from howalike.site.release import codebook
from howalike.site.release.details import LICENCES, ReleaseDetails
from howalike.tables import table_chunks

Json = dict[str, Any]
_DOCUMENTS = ("README.md", "CODEBOOK.md", "LICENSE.txt")
_ORDER = ("items", "ratings", "words", "participants", "checks", "scores")
# The researchers' own address, and the study's working name, are not for publication.
_PRIVATE_SETTINGS = ("name", "contact", "consent", "debrief")


@dataclass
class _Released:
    export: Export
    columns: dict[str, tuple[str, str]]
    rows: int

    @property
    def summary(self) -> str:
        if self.export.name == "participants":
            return "One row a participant, with their checks."
        return self.export.summary

    @property
    def described(self) -> list[tuple[str, tuple[str, str]]]:
        return list(self.columns.items())


def require_answers(study: Study) -> None:
    if not study.participants.filter(rating_count__gt=0).exists():
        raise InputError("This study has no answers to release yet.")


def write_release(
    study: Study, file: IO[bytes], details: ReleaseDetails, progress: Progress = silent
) -> list[str]:
    """Write the zip, and return notes on what it lacks."""
    require_answers(study)
    stamp = ratings_stamp(study)
    evaluation, stale = latest_scoring(study)
    notes = []
    if stale:
        evaluation = None
        notes.append("It has no scores, as the latest are out of date. Run scoring to add them.")
    offered = {export.name: export for export in exports_of(study)}
    names = [name for name in _ORDER if name in offered and (evaluation or name != "scores")]
    # A file may have named its raters, so those who were imported are numbered afresh.
    imported = study.participants.exclude(batch=None).order_by("pk")
    aliases = {
        name: f"imported{number}"
        for number, name in enumerate(imported.values_list("pseudonym", flat=True), 1)
    }
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        tables = []
        for done, name in enumerate(names):
            progress(done / len(names), f"Writing the {name}")
            if table := _write_table(archive, study, offered[name], aliases):
                tables.append(table)
        provenance = _provenance(study, details, evaluation)
        context = {
            "study": study,
            "details": details,
            "licence": LICENCES[details.licence],
            "tables": tables,
            "methods": evaluation and evaluation.results.get("methods"),
            "provenance": provenance,
            "today": timezone.now().date(),
            "card": _yaml(_card(study, details, tables)),
        }
        for name in _DOCUMENTS:
            archive.writestr(_member(name), render_to_string(f"release/{name}", context).lstrip())
        archive.writestr(_member("CITATION.cff"), _yaml(_citation(study, details)) + "\n")
        text = json.dumps(provenance, indent=2, ensure_ascii=False, cls=DjangoJSONEncoder)
        archive.writestr(_member("provenance.json"), text + "\n")
    if ratings_stamp(study) != stamp:
        raise InputError("Answers changed while the release was made. Close the study, and retry.")
    return notes


def _member(name: str) -> ZipInfo:
    member = ZipInfo(name, timezone.now().timetuple()[:6])
    member.compress_type, member.external_attr = ZIP_DEFLATED, 0o644 << 16
    return member


def _write_table(
    archive: ZipFile, study: Study, export: Export, aliases: dict[str, str]
) -> _Released | None:
    headings, rows = export_study(study, export.name)
    if next(iter(rows), None) is None:
        return None
    if export.name == "participants":
        # Answers to questions follow the comment, and one may be named like a released column.
        headings = headings[: headings.index("comment") + 1 + study.simulated]
    # The texts stand once, in the items.
    repeated = ("text1", "text2", "word") if export.name == "ratings" else ()
    columns = {
        name: codebook.COLUMNS.get(name, codebook.SCORE)
        for name in headings
        if (name in codebook.COLUMNS or export.name == "scores") and name not in repeated
    }
    places = [headings.index(name) for name in columns]
    table = _Released(export, columns, 0)

    def released() -> Iterator[list[Any]]:
        table.rows = 0
        for row in export_study(study, export.name)[1]:
            cells = [row[place] for place in places]
            if headings[0] == "participant":
                cells[0] = aliases.get(cells[0], cells[0])
            table.rows += 1
            yield cells

    for name, format in ((f"data/{export.name}.jsonl", "jsonl"), (f"csv/{export.name}.csv", "csv")):
        with archive.open(_member(name), "w", force_zip64=True) as member:
            member.writelines(table_chunks(list(columns), released(), format))
    return table


def _provenance(study: Study, details: ReleaseDetails, evaluation: Any) -> Json:
    dataset, lexicon = study.dataset, study.dataset.lexicon
    raters = study.participants.filter(rating_count__gt=0)
    out = Q(excluded=True)
    batches = study.batches.filter(published=True).order_by("pk")
    asked = study.check_items.filter(retired=False)
    return {
        "title": details.title,
        "version": details.version,
        "released": timezone.now().date(),
        "software": f"howalike {howalike.__version__}",
        "simulated": study.simulated,
        "counts": {"items": dataset.item_count}
        | raters.aggregate(
            participants=Count("pk"),
            excluded_participants=Count("pk", filter=out),
            answers=Sum("rating_count"),
            excluded_answers=Sum("rating_count", filter=out, default=0),
        ),
        "dataset": {
            "kind": dataset.kind,
            "made": {key: value for key, value in dataset.provenance.items() if key != "notes"},
            "credit": dataset.credit,
            "licence": dataset.licence,
            "lexicon": lexicon
            and {
                "name": str(lexicon),
                "digest": lexicon.digest,
                "model_labelled": any(word.is_model_labelled for word in lexicon.words),
            },
        },
        "survey": study.opened_at
        and {
            "opened": study.opened_at.date(),
            "closed": study.closed_at and study.closed_at.date(),
            "settings": {n: getattr(study, n) for n in SETTINGS if n not in _PRIVATE_SETTINGS},
            "check_items": list(asked.values("role", "text1", "text2", "low", "high")),
        },
        "imports": list(batches.values("origin", "rating_count", "scale_min", "scale_max")),
        "scoring": evaluation
        and {
            "measures": evaluation.measures,
            "seed": evaluation.seed,
            "versions": evaluation.versions,
        },
    }


def _card(study: Study, details: ReleaseDetails, tables: list[_Released]) -> Json:
    """The front matter that tells Hugging Face `datasets` the files and their columns' types."""
    return {
        "pretty_name": details.title,
        "license": details.licence.lower(),
        "task_categories": ["sentence-similarity"] if study.dataset.has_pairs else [],
        "tags": ["howalike", *["simulated"] * study.simulated],
        "configs": [
            {
                "config_name": table.export.name,
                "default": table is tables[0],
                "data_files": [{"split": "train", "path": f"data/{table.export.name}.jsonl"}],
            }
            for table in tables
        ],
        "dataset_info": [
            {
                "config_name": table.export.name,
                "features": [{"name": n, "dtype": kind} for n, (kind, _) in table.columns.items()],
            }
            for table in tables
        ],
    }


def _citation(study: Study, details: ReleaseDetails) -> Json:
    return {
        "cff-version": "1.2.0",
        "message": "If you use this dataset, please cite it as below.",
        "type": "dataset",
        "title": details.title + " (simulated)" * study.simulated,
        "authors": [{"name": author} for author in details.authors],
        "version": details.version,
        "date-released": timezone.now().date().isoformat(),
        "license": details.licence,
    }


def _yaml(fields: Json) -> str:
    import yaml

    return str(yaml.safe_dump(fields, sort_keys=False, allow_unicode=True)).strip()
