"""What is known of ingredients before any example: their words, classes and use in recipes."""
