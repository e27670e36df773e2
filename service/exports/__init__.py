"""Exporting an ended match, and verifying an export offline."""
