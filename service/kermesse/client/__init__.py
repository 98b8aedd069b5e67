"""How `kermesse play` and `kermesse verify` reach the API."""
