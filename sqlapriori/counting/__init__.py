"""The counting methods that `auto` chooses from."""
