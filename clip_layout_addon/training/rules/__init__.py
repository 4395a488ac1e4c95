"""The design rules, one module for each group of furniture."""
