"""From words and pictures to what is asked for, and what of that was not met."""
