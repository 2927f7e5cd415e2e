story: A pool is pointed at another machine config with the same content.
