"""The rule grammar, in order: chunks, phrases, clauses with their mentions and links, then disambiguation."""
