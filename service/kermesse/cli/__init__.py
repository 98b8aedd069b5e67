"""The `kermesse` command."""
