"""The pinned source files, and how they are fetched."""
