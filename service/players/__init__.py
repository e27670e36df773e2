"""Players across matches: who they are, their devices, their results and their stream."""
