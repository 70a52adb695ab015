"""Our own first layers for the landmark network, and how they are taught."""
