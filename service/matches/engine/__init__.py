"""What commands do to a match. Pure: it uses no Flask, no Redis and no clock."""
