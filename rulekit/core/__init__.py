"""The small typed core that every language feature is lowered to."""
