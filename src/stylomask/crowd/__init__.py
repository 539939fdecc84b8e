"""People rewrite, repair and rate texts."""
