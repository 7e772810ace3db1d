"""The shipped activity, comfort and control code in a closed loop with simulated homes."""
