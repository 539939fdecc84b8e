"""The HTTP API, a file for each subject. docs/http-api.md describes it."""
