"""What a player does at the stalls: every move, and the path that they all take."""
