"""Read a corpus: text files, folders and zips."""

import hashlib
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from howalike.errors import InputError
from howalike.language.sentences import split_sentences

MAX_BYTES = 1_000_000_000
MAX_FILE_BYTES = 150_000_000
MAX_FILES = 100_000
SUFFIXES = (".txt", ".text", ".md")
HEADER_END = re.compile(
    r"^[* ]{0,9}(?:START OF (?:THE|THIS) PROJECT GUTENBERG[^*]{0,300}\*+|END[* ]THE SMALL PRINT.*)",
    re.I | re.M,
)
FOOTER_START = re.compile(r"^[* ]{0,9}END OF (?:THE |THIS )?PROJECT GUTENBERG", re.I | re.M)


class Book(NamedTuple):
    name: str
    size: int
    read: Callable[[], bytes]

    def sentences(self) -> Iterator[str]:
        """Its sentences, without any Project Gutenberg header and footer."""
        text, start = self.text(), 0
        # One file may hold several books, each with its own header and footer.
        while True:
            footer = FOOTER_START.search(text, start)
            end = footer.start() if footer else len(text)
            header = HEADER_END.search(text, start, end)
            if header or start == 0:
                yield from split_sentences(text, header.end() if header else 0, end)
            if not footer:
                return
            start = footer.end()

    def text(self) -> str:
        from bs4.dammit import UnicodeDammit

        text = UnicodeDammit(self.read(), user_encodings=["utf-8", "windows-1252"]).unicode_markup
        if text is None or "\0" in text:
            raise InputError(f"{self.name} is not plain text. Save it as UTF-8 text.")
        return text


@contextmanager
def open_books(paths: Sequence[Path]) -> Iterator[list[Book]]:
    """The books at `paths`, in the order of their names. None is read yet."""
    with ExitStack() as archives:
        books: list[Book] = []
        for book in (book for path in paths for book in _books_at(path, archives)):
            if book.size > MAX_FILE_BYTES:
                raise InputError(f"{book.name} is over {MAX_FILE_BYTES // 10**6} MB: split it.")
            books.append(book)
            if len(books) > MAX_FILES:
                raise InputError(f"A corpus holds at most {MAX_FILES:,} files.")
        if sum(book.size for book in books) > MAX_BYTES:
            raise InputError(f"A corpus holds at most {MAX_BYTES // 10**6:,} MB of text.")
        if not any(book.size for book in books):
            raise InputError(f"The corpus holds no text: its files must end in {SUFFIXES[0]}.")
        yield sorted((book for book in books if book.size), key=lambda book: book.name)


def digest_books(books: Sequence[Book]) -> str:
    digest = hashlib.sha256()
    for book in books:
        digest.update(f"{book.name}\0{book.size}\0".encode())
        digest.update(book.read())
    return digest.hexdigest()[:24]


def _books_at(path: Path, archives: ExitStack) -> Iterator[Book]:
    if path.is_dir():
        for file in sorted(path.rglob("*")):
            name = PurePosixPath(file.relative_to(path).as_posix())
            if _is_text(name) and file.is_file():
                yield Book(_title(name), file.stat().st_size, file.read_bytes)
    elif path.suffix.lower() == ".zip":
        with _unzipping(path.name):
            archive = archives.enter_context(zipfile.ZipFile(path))
        for member in archive.infolist():
            if _is_text(name := PurePosixPath(member.filename)) and not member.is_dir():
                yield Book(_title(name), member.file_size, partial(_unzip, archive, member))
    else:
        yield Book(_title(PurePosixPath(path.name)), path.stat().st_size, path.read_bytes)


def _is_text(name: PurePosixPath) -> bool:
    hidden = any(part.startswith((".", "__MACOSX")) for part in name.parts)
    return name.suffix.lower() in SUFFIXES and not hidden


def _title(name: PurePosixPath) -> str:
    return str(name.with_suffix("")).encode(errors="replace").decode()


def _unzip(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    with _unzipping(member.filename), archive.open(member) as file:
        return file.read(member.file_size)


@contextmanager
def _unzipping(name: str) -> Iterator[None]:
    try:
        yield
    # RuntimeError is how zipfile reports a password or an unknown compression.
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise InputError(f"{name} cannot be unzipped: it is damaged or has a password.") from error
