"""Catalogs from spreadsheets: a row is an entry, and each header one of its keys."""
