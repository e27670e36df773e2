"""Swiss and round-robin tournaments. They live in SQL, and tasks make their matches."""
