"""Tokens, corpora and files of pairs."""
