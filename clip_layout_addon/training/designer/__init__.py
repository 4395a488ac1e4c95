"""Makes the training layouts by searching over recipes. It never runs when furnishing."""
