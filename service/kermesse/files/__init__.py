"""Readers for the files that people write: score boards, rosters, word lists and house rules.

A list goes from bytes to lines (`workbooks`, `decoding`), to `rows`, to one of the `tables`, whose
columns each have a role, and to entries (`rosters`, or `written_words` and then `words`).
"""
