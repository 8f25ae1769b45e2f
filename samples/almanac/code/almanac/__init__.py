"""An agent that remembers garden jobs at two levels of detail."""
