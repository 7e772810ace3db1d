"""Other people's models that label training pictures. They are never shipped."""
