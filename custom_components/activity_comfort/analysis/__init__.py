"""A room's camera, the workers that analyse its pictures, and its taught examples."""
