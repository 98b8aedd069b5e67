"""Work that leaves the event loop: pools at which rooms take turns, and background chores."""
