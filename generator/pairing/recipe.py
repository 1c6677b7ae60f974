"""What to generate."""

import secrets
from dataclasses import dataclass, replace
from typing import Self

from howalike.errors import InputError

METHODS = ("natural", "paper")
# Far past any corpus, so that what refuses a request is the corpus, which says what it holds.
MAX_PAIRS = 10**15
MAX_SEED = 2**63 - 1


@dataclass(frozen=True)
class Recipe:
    """The paper's H, M, L, Fz and Ln. Its sixth parameter, SP, is their `total`."""

    method: str = METHODS[0]
    high: int = 20
    medium: int = 5
    low: int = 5
    graded: int = 0
    fuzzy_words: int = 2
    max_length: int = 30
    seed: int | None = None
    keep_offensive: bool = False
    # Let a language model choose among the candidates.
    neural: bool = False

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise InputError(f"The method is one of: {', '.join(METHODS)}.")
        if min(self.high, self.medium, self.low, self.graded) < 0:
            raise InputError("A number of pairs cannot be negative.")
        if not 0 < self.total <= MAX_PAIRS:
            raise InputError("Ask for at least 1 pair, and no more than a corpus could hold.")
        if not 1 <= self.fuzzy_words <= self.max_length <= 200:
            raise InputError(
                "Ask for at least 1 fuzzy word, and a maximum length from that number to 200."
            )
        if self.seed is not None and not 0 <= self.seed <= MAX_SEED:
            raise InputError(f"The seed is a whole number from 0 to {MAX_SEED}.")
        if self.method == "paper" and (self.graded or self.neural):
            raise InputError("The paper's method has no graded pairs and no language model.")

    @property
    def total(self) -> int:
        return self.high + self.medium + self.low + self.graded

    def seeded(self) -> Self:
        """With a seed, drawn now if there is none, so that the pairs can be made again."""
        return self if self.seed is not None else replace(self, seed=secrets.randbelow(10**6))
