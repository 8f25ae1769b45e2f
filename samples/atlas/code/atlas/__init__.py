"""An agent that remembers a house as a graph of facts."""
