"""Explorers on a page. `host` and `paged_space` run in the browser; the rest packs for them."""
