"""What the process asks of its machine: the time, a log, its addresses and its own name."""
