"""The exit statuses, other than 0."""

NOT_FINISHED, BAD_INPUT, INTERRUPTED = 1, 2, 130
