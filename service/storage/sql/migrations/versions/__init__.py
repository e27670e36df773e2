"""The migrations, in order. One that has been released never changes."""
