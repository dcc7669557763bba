"""Stands in for PyTorch, which is too large to download for a test."""
