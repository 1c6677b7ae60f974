"""The main job in Chromium, against a real server and a real worker process."""

import json
from collections import defaultdict
from random import Random
from statistics import correlation, fmean

import pytest

from tests.howalike.site.admin.browsing import download_rows, link_for, log_in, press, take_survey

CHECKS = """
import json
from annotation.models import CheckItem
print(json.dumps(list(CheckItem.objects.values_list("text1", "text2", "low", "high"))))
"""


def test_a_generated_study_is_rated_scored_and_exported_as_clicked(browser, installation):
    installation.serve()
    page = log_in(browser, installation)
    press(page, "Datasets")
    press(page, "Generate pairs")
    for level, count in {"High": "6", "Medium": "3", "Low": "3"}.items():
        page.get_by_label(f"{level} similarity").fill(count)
    page.get_by_text("More options").click()
    page.get_by_label("Seed").fill("7")
    press(page, "Generate")
    page.wait_for_url("**/datasets/*/", timeout=600_000)
    press(page, "Set up a study")
    press(page, "Continue to the preview")
    press(page, "Open the study")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_label("Copy the link").first.click()
    direct = page.evaluate("navigator.clipboard.readText()")
    assert direct == link_for(page, "direct")

    accepted = {
        frozenset(texts): round((low + high) / 2)
        for *texts, low, high in json.loads(installation.python(CHECKS))
    }
    random, clicked = Random(1), {}
    for group, url in {"direct": direct, "crowd": link_for(page, "crowd")}.items():
        scale = iter(random.sample([*range(11), 0], 12))
        given = {}

        def rate(texts, given=given, scale=scale):
            if texts not in accepted and texts not in given:
                given[texts] = next(scale)
            return (accepted | given)[texts]

        shown, code = take_survey(browser, url.replace("WORKER_ID", "w1"), rate)
        assert code and len(given) == 12 < len(shown)
        clicked |= {(group, texts): rating for texts, rating in given.items()}

    press(page, "Overview")
    page.get_by_label("Study", exact=True).get_by_role("link", name="Results").click()
    press(page, "Run scoring")
    press(page, "Run scoring")
    page.wait_for_url("**/admin/results/*/", timeout=600_000)
    report = page.locator("main").inner_text()
    page.goto(f"{installation.url}/admin/studies/1/")
    press(page, "Files")

    items = download_rows(page, "Items as CSV")
    texts_of = {row["id"]: frozenset([row["text1"], row["text2"]]) for row in items}
    ratings = download_rows(page, "Ratings as CSV")
    exported = {(row["group"], texts_of[row["item"]]): float(row["rating"]) for row in ratings}
    assert exported == clicked and len(ratings) == 24

    by_item = defaultdict(list)
    for (_, texts), rating in clicked.items():
        by_item[texts].append(rating)
    scores = download_rows(page, "Scores as CSV")
    means = [fmean(by_item[frozenset([row["text1"], row["text2"]])]) for row in scores]
    assert [float(row["mean"]) for row in scores] == pytest.approx(means)
    for measure in ("overlap", "lsa", "stasis", "fast", "de"):
        r = correlation([float(row[measure]) for row in scores], means)
        assert f"{abs(r):.2f}" in report or f"{abs(r):.3f}" in report
    assert page.faults == []
