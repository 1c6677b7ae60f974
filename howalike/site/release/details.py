"""What the researcher says about a release."""

from collections.abc import Sequence
from dataclasses import dataclass

from howalike.errors import InputError

# By SPDX identifier: the name, and the address of the full text.
LICENCES = {
    key: (name, f"https://creativecommons.org/{path}/legalcode")
    for key, name, path in (
        ("CC-BY-4.0", "Creative Commons Attribution 4.0", "licenses/by/4.0"),
        ("CC-BY-SA-4.0", "Creative Commons Attribution-ShareAlike 4.0", "licenses/by-sa/4.0"),
        ("CC-BY-NC-4.0", "Creative Commons Attribution-NonCommercial 4.0", "licenses/by-nc/4.0"),
        ("CC0-1.0", "Creative Commons Zero 1.0 (public domain)", "publicdomain/zero/1.0"),
    )
}


@dataclass
class ReleaseDetails:
    title: str
    authors: Sequence[str]
    licence: str = "CC-BY-4.0"
    version: str = "1.0"
    description: str = ""

    def __post_init__(self) -> None:
        self.title = " ".join(self.title.split())
        self.authors = [" ".join(author.split()) for author in self.authors if author.strip()]
        if not self.title or not self.authors:
            raise InputError("A release needs a title and at least one author.")
        if self.licence not in LICENCES:
            raise InputError(f"The licence is one of {', '.join(LICENCES)}.")
