"""Messages between a match's seats. They are no part of its log, version or export."""
