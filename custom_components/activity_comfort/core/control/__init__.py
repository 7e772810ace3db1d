"""What to send to a thermostat: state and time in, a decision out, no I/O."""
