"""What became of each wish. A word is reported unless the finished room is shown to bear it out."""
