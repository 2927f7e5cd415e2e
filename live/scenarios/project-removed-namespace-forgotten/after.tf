# Everything is removed.
