"""Sending a draft to a crowd over HTTP, and collecting its rewrites. docs/sending.md describes it."""

from stylomask.editor.sending.routes import router

__all__ = ["router"]
