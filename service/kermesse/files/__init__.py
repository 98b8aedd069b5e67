"""Readers for the files that people write: score boards, rosters, word lists and house rules."""
