"""Three French games and their rules, on the standard library alone."""
