"""Other methods, run on the same pictures for comparison."""
