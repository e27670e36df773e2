"""Getting people to a table: joining, leaving, starting early and playing again."""
