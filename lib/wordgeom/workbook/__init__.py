"""Running the notebooks, and turning them into pages that can be shared."""
