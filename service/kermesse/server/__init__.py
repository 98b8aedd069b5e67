"""The parts of `kermesse serve`: its socket, its HTTP connections and its processes."""
