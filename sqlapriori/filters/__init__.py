"""The user's own SQL filters."""
