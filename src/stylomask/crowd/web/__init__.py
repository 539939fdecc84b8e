"""The server: pages for workers and owners, and routes for writers."""
