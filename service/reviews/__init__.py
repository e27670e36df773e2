"""Reviews of ended matches: what each action cost, and how much was luck."""
