"""RQ jobs, the ticker and the bots."""
