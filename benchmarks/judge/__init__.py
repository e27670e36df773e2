"""Training the word judge, and measuring it."""
