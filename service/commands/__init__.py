"""The subcommands of `parlour`. Each imports what it needs only when it runs."""
