"""What the dialogues share: the keyboard and screen, and the table that takes their moves."""
