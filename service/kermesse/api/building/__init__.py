"""The dependencies that `kermesse.asgi` offers to other people's routes."""
