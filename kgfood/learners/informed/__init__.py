"""The learner `informed`, which starts from knowledge of the ingredients and explains its scores."""
