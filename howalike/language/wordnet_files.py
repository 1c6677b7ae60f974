"""Turning WordNet's database files (wndb(5WN)) into the index that `wordnet.WordNet` reads."""

import json
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np

from howalike.language.corpora import resource_path
from howalike.language.ragged import Ragged
from howalike.progress import Progress, stage

FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
# Each relation's pointer symbols. A pointer between two words counts for their synsets.
RELATIONS = {
    "hypernym": "@ @i",
    "hyponym": "~ ~i",
    "meronym": "%m %s %p",
    "holonym": "#m #s #p",
    "attribute": "=",
    "similar": "&",
    "also_see": "^",
    "pertainym": "\\",
    "antonym": "!",
    "derivation": "+",
    "entailment": "*",
    "cause": ">",
    "verb_group": "$",
}
RELATION_OF = {symbol: name for name, symbols in RELATIONS.items() for symbol in symbols.split()}
EXAMPLE = re.compile(r'"([^"]*)"')
# The digit that stands for a part of speech in a sense key; 5 is a satellite adjective.
KEY_POS = dict(zip("12345", "nvara", strict=True))

Numbers = dict[tuple[str, str], int]  # (part of speech, offset in its file) -> synset


def write_index(folder: Path, progress: Progress) -> None:
    source = resource_path("wordnet", stage(progress, 0, 0.2))
    progress(0.2, "Indexing WordNet")
    records = [(pos, line) for pos in FILES for line in _records(source / f"data.{FILES[pos]}")]
    numbers = {(pos, line[:8]): synset for synset, (pos, line) in enumerate(records)}
    np.save(folder / "pos.npy", [list(FILES).index(pos) for pos, _ in records])
    _write_synsets(folder, [line for _, line in records], numbers)
    progress(0.6, "Indexing WordNet")
    _write_hierarchy(folder)
    progress(0.8, "Indexing WordNet")
    _write_words(folder, source, numbers)


def _records(path: Path) -> Iterator[str]:
    # The licence at the head of each file is indented.
    return (line for line in path.read_text("utf-8").splitlines() if not line.startswith(" "))


def _write_lines(folder: Path, name: str, lines: list[str]) -> None:
    (folder / f"{name}.txt").write_text("\n".join(lines), "utf-8")


def _write_synsets(folder: Path, lines: list[str], numbers: Numbers) -> None:
    lemmas, glosses = [], []
    links: dict[str, list[int]] = {name: [] for name in RELATIONS}
    for synset, line in enumerate(lines):
        columns, gloss = line.split("|")
        fields = columns.split()
        end = 4 + 2 * int(fields[3], 16)
        lemmas.append(" ".join(lemma.partition("(")[0] for lemma in fields[4:end:2]))
        glosses.append("\t".join([EXAMPLE.sub("", gloss).strip("; "), *EXAMPLE.findall(gloss)]))
        for i in range(end + 1, end + 1 + 4 * int(fields[end]), 4):
            if name := RELATION_OF.get(fields[i]):
                target = numbers[fields[i + 2].replace("s", "a"), fields[i + 1]]
                links[name].append(synset * len(lines) + target)
    _write_lines(folder, "lemmas", lemmas)
    _write_lines(folder, "glosses", glosses)
    for name, codes in links.items():
        sources, targets = np.divmod(np.unique(codes), len(lines))
        Ragged.from_lengths(np.bincount(sources, minlength=len(lines)), targets).save(folder, name)


def _write_hierarchy(folder: Path) -> None:
    parents = Ragged.load(folder, "hypernym")

    @cache
    def climb(synset: int) -> tuple[int, dict[int, int]]:
        depth, distances = 0, {synset: 0}
        for parent in parents[synset]:
            parent_depth, above = climb(parent)
            depth = max(depth, parent_depth + 1)
            for ancestor, distance in above.items():
                if distance + 1 < distances.get(ancestor, distance + 2):
                    distances[ancestor] = distance + 1
        return depth, distances

    depths, distances = zip(*map(climb, range(len(parents))), strict=True)
    ancestors = Ragged.from_rows(distances)
    ancestors.save(folder, "ancestor")
    Ragged.from_rows(row.values() for row in distances).save(folder, "ancestor_distance")
    np.save(folder / "depth.npy", depths)
    np.save(folder / "descendants.npy", np.bincount(ancestors.values) - 1)


def _write_words(folder: Path, source: Path, numbers: Numbers) -> None:
    tagged = {}
    for key, offset, _, count in map(str.split, _records(source / "index.sense")):
        if count != "0":
            form, _, details = key.partition("%")
            tagged[form, KEY_POS[details[0]], offset] = int(count)
    forms, senses, counts, exceptions = [], [], [], {}
    for pos, name in FILES.items():
        entries = [line.split() for line in _records(source / f"index.{name}")]
        forms.append(" ".join(fields[0] for fields in entries))
        for fields in entries:
            offsets = fields[-int(fields[2]) :]
            senses.append([numbers[pos, offset] for offset in offsets])
            counts.append([tagged.get((fields[0], pos, offset), 0) for offset in offsets])
        irregular = map(str.split, _records(source / f"{name}.exc"))
        exceptions[pos] = {form: bases for form, *bases in irregular}
    _write_lines(folder, "index", forms)
    Ragged.from_rows(senses).save(folder, "senses")
    Ragged.from_rows(counts).save(folder, "sense_counts")
    (folder / "exceptions.json").write_text(json.dumps(exceptions), "utf-8")
