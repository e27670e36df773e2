"""Starting and stopping processes as one: a private Redis, gunicorn and the workers."""
