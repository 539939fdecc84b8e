"""`blend`, the default method: protect, normalise, propose, choose and check."""
