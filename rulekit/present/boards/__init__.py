"""What `geometry` is worked out with. A point is a complex number: to the right, and down."""
