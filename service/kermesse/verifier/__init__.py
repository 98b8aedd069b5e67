"""The checks of `kermesse verify`. They take no answer of the server on trust."""
