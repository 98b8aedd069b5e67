"""Pendu (hangman): a word to find, with hints, points and five levels."""
