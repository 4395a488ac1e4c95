"""Small things, which the ledge network sets down in groups once the furniture stands."""
