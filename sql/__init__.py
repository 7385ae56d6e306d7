"""The store's schema, views, macros and worked queries."""
