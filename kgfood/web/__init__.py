"""The local page and its JSON API. They need the extra `web`."""
