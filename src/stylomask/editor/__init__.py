"""`stylomask serve`: a local page, and the HTTP API under it and under the browser extension."""
