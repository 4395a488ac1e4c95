"""The asset index, and one module per source of furniture."""
