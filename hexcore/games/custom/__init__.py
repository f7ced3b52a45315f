"""The game `hextiles`, whose placing, scoring and ending are options."""
