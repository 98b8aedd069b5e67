"""What a class knows: the one measure of a word, and all that shows it."""
