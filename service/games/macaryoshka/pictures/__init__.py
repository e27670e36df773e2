"""The Macaryoshka table, as text and as a drawing."""
