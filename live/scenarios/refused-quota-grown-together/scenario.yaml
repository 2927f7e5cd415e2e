story: A project and its namespace are both given a larger quota in one apply, which works.
outcome:
  gone: []
