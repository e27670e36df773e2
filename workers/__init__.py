"""RQ jobs, the ticker and the bots."""

import os

# The bots' matrices are too small to gain from more threads, which would spin on the cores that
# serve requests. numpy reads this as it is first imported.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
