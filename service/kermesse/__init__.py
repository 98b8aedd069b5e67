"""The Kermesse service. Its routes, commands and settings are public; its modules are private."""
