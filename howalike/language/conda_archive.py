"""conda-forge's copy of NLTK's data, for networks that block NLTK's own server."""

import asyncio
import hashlib
import json
import pickle
import shutil
import tarfile
from pathlib import Path
from typing import IO

import rattler
import requests
from nltk.tokenize.punkt import save_punkt_params
from rattler.exceptions import GatewayError

from howalike.progress import Progress

CHANNEL = "conda-forge"
PACKAGE = "nltk_data==2022.05.27"
PREFIX = "lib/nltk_data/"
TAGGER = "taggers/averaged_perceptron_tagger_eng"
PUNKT = "tokenizers/punkt_tab/english"
# The archive has these two in NLTK's older form.
PICKLES = {
    "taggers/averaged_perceptron_tagger/averaged_perceptron_tagger.pickle": TAGGER,
    "tokenizers/punkt/PY3/english.pickle": PUNKT,
}


def download_archive(scratch: Path, progress: Progress) -> Path:
    gateway = rattler.Gateway(cache_dir=scratch)
    try:
        # The package is data alone, so the Linux build serves every platform.
        found = asyncio.run(gateway.query([CHANNEL], ["linux-64"], [PACKAGE], recursive=False))
    except GatewayError as error:
        raise OSError(f"conda-forge is unreachable: {error}") from error
    record = found[0][0]
    path, digest = scratch / "nltk_data.tar.bz2", hashlib.sha256()
    with requests.get(record.url, stream=True, timeout=120) as response, path.open("wb") as file:
        response.raise_for_status()
        for chunk in response.iter_content(1 << 20):
            file.write(chunk)
            digest.update(chunk)
            progress(file.tell() / (record.size or 1), "Downloading the corpora (500 MB, once)")
    if digest.digest() != record.sha256:
        raise OSError("the download does not match its checksum")
    return path


def unpack_archive(archive: Path, resources: list[str], folder: Path, progress: Progress) -> None:
    """Stream `resources` out of a checked archive, and stop at the last wanted file."""
    with tarfile.open(archive, "r|bz2") as members:
        remaining: set[str] = set()
        total = 0
        for member in members:
            name = member.name.removeprefix(PREFIX)
            if name == "info/files":  # the table of contents, which comes before the data
                listed = _content(members, member).read().decode().splitlines()
                names = (line.removeprefix(PREFIX) for line in listed)
                remaining = {name for name in names if _resource(name) in resources}
                total = len(remaining)
            elif name in remaining:
                _save(name, _content(members, member), folder)
                remaining.remove(name)
                if not remaining:
                    return
            progress(1 - len(remaining) / total if total else 0, "Unpacking the corpora")
    raise OSError("the archive lacks some of them")


def _resource(name: str) -> str:
    return PICKLES.get(name) or name.rpartition("/")[0]


def _content(members: tarfile.TarFile, member: tarfile.TarInfo) -> IO[bytes]:
    content = members.extractfile(member)
    assert content is not None
    return content


def _save(name: str, content: IO[bytes], folder: Path) -> None:
    target = folder / _resource(name)
    for directory in (target.parent.parent, target.parent, target):
        directory.mkdir(mode=0o700, exist_ok=True)
    if PICKLES.get(name) == PUNKT:
        save_punkt_params(pickle.loads(content.read())._params, str(target))
    elif PICKLES.get(name) == TAGGER:
        weights, tagdict, classes = pickle.loads(content.read())
        parts = {"weights": weights, "tagdict": tagdict, "classes": sorted(classes)}
        for part, value in parts.items():
            (target / f"averaged_perceptron_tagger_eng.{part}.json").write_text(json.dumps(value))
    else:
        with (folder / name).open("wb") as file:
            shutil.copyfileobj(content, file)
