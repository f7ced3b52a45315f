"""A regular package, since Pgx, which a benchmark uses, installs a `tests` that would otherwise hide it."""
