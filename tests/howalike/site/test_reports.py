import csv
import io

import pytest
from django.urls import reverse

from scoring.models import Evaluation
from tests.scoring.studies import make_study

pytestmark = pytest.mark.django_db


@pytest.fixture
def get(client, researcher):
    client.force_login(researcher, "django.contrib.auth.backends.ModelBackend")
    return lambda name, *arguments, **query: client.get(
        reverse(f"admin:{name}", args=arguments), query
    )


def test_from_the_form_to_the_report_and_its_scores(researcher, client, get, run_jobs):
    study = make_study(researcher)
    assert "No results yet" in get("study_results", study.pk).text
    form = reverse("admin:study_evaluate", args=[study.pk])
    client.post(form, {"measures": ["stasis"], "seed": 3})
    assert "under way" in get("study_results", study.pk).text
    run_jobs()
    evaluation = Evaluation.objects.get()
    report = client.get(evaluation.job.result["url"]).text
    for expected in ("Welch’s t on participants", "Student’s t on item means", "stasis"):
        assert expected in report
    download = get("evaluation_export", evaluation.pk, "items", "csv").getvalue()
    rows = list(csv.DictReader(io.StringIO(download.decode("utf-8-sig"))))
    assert [row["n"] for row in rows] == ["7"] * 24
    assert "Dog study" in get("evaluations").text

    assert "Stale" not in report
    study.participants.update(excluded=False)
    assert "Stale" in get("study_results", study.pk).text
    client.post(reverse("admin:evaluation_again", args=[evaluation.pk]))
    run_jobs()
    assert "Stale" not in get("study_results", study.pk).text
    assert Evaluation.objects.first().seed == 3
