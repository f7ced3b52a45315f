"""The `hexsolve` command: one small module for each subcommand."""
