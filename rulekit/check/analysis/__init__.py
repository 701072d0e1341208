"""Works out what can be known of checked rules without playing."""
