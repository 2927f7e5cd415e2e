story: Two pools change places, and one of them grows.
outcome:
  pools:
    ${name}/work: {from: 4, to: 6}
