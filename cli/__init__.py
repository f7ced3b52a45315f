"""The `hexsolve` command. It parses and shows; `search` and `hexcore` do the work."""
