"""Readers for the files that people write: score boards, word lists and house rules."""
