"""The games: pure state machines, with no Flask, Redis or clock."""
