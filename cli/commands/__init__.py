"""A module for each command, imported only when that runs, and the options that they share."""
