"""The pairing methods, as functions over an index and a lexicon."""
