"""The devices that rooms control."""
