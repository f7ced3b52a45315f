"""What the Hextiles games share."""
