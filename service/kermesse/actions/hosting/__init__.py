"""What a host does with a room: its settings, its seasons, and their results."""
