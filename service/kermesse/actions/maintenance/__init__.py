"""What an operator, or the server by itself, does with the whole database."""
