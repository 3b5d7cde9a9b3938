"""The nodes that only a simulated robot needs: the relay, the controllers and the referee."""
