"""An errand-running agent with a small memory."""
