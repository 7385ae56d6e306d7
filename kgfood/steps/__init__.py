"""The build steps that derive one table of the store from others."""
