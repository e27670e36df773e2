"""The service beside its floor and its peer. docs/performance.md gives the method."""
