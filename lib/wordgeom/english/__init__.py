"""What the word-by-word models know of English: forms, implications, negation and roles."""
