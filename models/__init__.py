"""How the networks are trained, exported and scored."""
