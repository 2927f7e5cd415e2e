story: An ordinary role is given an external rule with no verbs, which the provider never sends.
outcome:
  gone: []
