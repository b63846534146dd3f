"""The controls with which the user corrects the map, for the pages to include."""
