"""From the bytes of one file to its tree, past the traps that YAML sets for a person typing."""
