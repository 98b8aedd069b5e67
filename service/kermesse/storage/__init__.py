"""The database, the queries on it, and its mirror in score.txt."""
