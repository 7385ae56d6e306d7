"""Dense ingredient vectors, read from files or trained."""
