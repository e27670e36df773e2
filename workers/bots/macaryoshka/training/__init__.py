"""Training the value networks by self-play. A worker never imports this."""
