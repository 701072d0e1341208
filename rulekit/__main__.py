"""`python -m rulekit`."""

from rulekit.cli import main

if __name__ == "__main__":
    main()
