"""What the agent keeps between errands, and how it gets it back."""
