"""The user's corrections of the map: making them, keeping them, and taking them back."""
