"""A room's settings: the forms that ask for them, their types and their migrations."""
