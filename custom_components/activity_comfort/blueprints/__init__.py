"""The automation blueprints."""
