"""Redis connections and scripts, stored formats, the task table and the job queues."""
