"""The Kermesse service. Of its modules, only `kermesse.asgi` is public."""
