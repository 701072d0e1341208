"""A scene drawn in characters, for the terminal and for PettingZoo's `render`."""
