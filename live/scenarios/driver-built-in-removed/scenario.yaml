story: A built-in node driver that a cluster uses leaves the configuration, and the provider does not delete it.
alone: true
