"""The nodes that only a simulated robot needs: the relay, the base and the referee."""
