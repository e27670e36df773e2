"""Recording what every finished match of a player came to, and rating it."""
