import pytest

from howalike.language.terms import terms, terms_and_breaks


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She DOESN’T know; we can't", "she does not know we can not"),
        ("The man's middle-aged fiancée", "the man middle aged fiancee"),
        ("The U.S. paid $1,000.50 in 2015.", "the us paid 1000.50 in 2015"),
        ("'so' _he_ said", "so he said"),
        (" ?! ", ""),
    ],
)
def test_terms(text, expected):
    assert terms(text) == expected.split()


def test_breaks_stay_between_terms():
    assert terms_and_breaks("No, 3.5 will do.") == ["no", ",", "3.5", "will", "do", "."]
