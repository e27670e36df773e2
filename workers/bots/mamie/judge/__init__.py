"""The judge of whether an answer fits its category. Bots and the umpire share it."""
