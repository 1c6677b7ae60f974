"""Tables as streamed HTTP responses."""

from collections.abc import Sequence
from itertools import chain

from django.http import Http404, StreamingHttpResponse
from django.utils.http import content_disposition_header

from howalike.tables import FORMATS, table_chunks
from howalike.tables.writing import Rows


def table_response(
    stem: str, format: str, headings: Sequence[str], rows: Rows, *, for_excel: bool = True
) -> StreamingHttpResponse:
    if format not in FORMATS:
        raise Http404
    chunks = table_chunks(headings, rows, format, for_excel=for_excel)
    # Taken now, so that a table too large for a workbook is refused before the download starts.
    first = next(chunks, b"")
    response = StreamingHttpResponse(chain([first], chunks), content_type=FORMATS[format])
    response["Content-Disposition"] = content_disposition_header(True, f"{stem}.{format}") or ""
    response["Cache-Control"] = "private, no-store"
    return response
