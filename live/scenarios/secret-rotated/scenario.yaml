story: A secret is given a new value.
