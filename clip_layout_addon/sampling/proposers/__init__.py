"""One way to ask any network for kinds, assets and poses. No rule is applied here."""
