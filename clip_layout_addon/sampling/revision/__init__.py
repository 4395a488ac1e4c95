"""Changing a furnished room as words say. `revise.revised` is the entry."""
