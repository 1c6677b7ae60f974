import csv
import io
import os

import pytest

from tests.installation import Installation


class Site(Installation):
    def open_study(self, items, *options):
        rows = "".join(f"{number},left {number},right side {number}\n" for number in range(items))
        (self.folder / "pairs.csv").write_text("id,text1,text2\n" + rows)
        return self.json("study", "create", "pairs.csv", "--open", *options)

    def ratings(self, study):
        exported = self.run("study", "export", study["id"], "--recruiter-ids").stdout
        return list(csv.DictReader(io.StringIO(exported)))


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """One running server for a module's tests, each of which makes a study of its own."""
    with Site(tmp_path_factory.mktemp("site"), os.environ.get("TEST_DATABASE_URL", "")) as howalike:
        howalike.serve("--no-worker", "--processes", 2)
        yield howalike
