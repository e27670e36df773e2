"""The Macaryoshka bot."""
