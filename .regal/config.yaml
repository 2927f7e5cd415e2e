rules:
  idiomatic:
    # Rules are filed by family and the library by subject, while packages go by name alone, so that a file can move.
    directory-package-mismatch:
      level: ignore
    # The binary builds its queries from each rule's id.
    no-defined-entrypoint:
      level: ignore
    # Indexes are comprehensions, which OPA builds once; it runs a partial rule again for each key.
    prefer-set-or-object-rule:
      level: ignore
  performance:
    # Both misread a variable that is used in a comprehension's head.
    non-loop-expression:
      ignore:
        files: [policies/lib/fixture.rego, policies/plan/stale-plan/rule.rego]
    walk-no-path:
      ignore:
        files: [policies/lib/fixture.rego, policies/revisions/revision-change-ignored/rule.rego]
  style:
    # A table beside the function that reads it is clearer than passing the table in.
    external-reference:
      max-allowed: 3
    # A message stays on one line, where a search for it finds it.
    line-length:
      max-line-length: 140
    # A rule's package is its id, which has dashes.
    prefer-snake-case:
      ignore:
        files: ["policies/*/*/*.rego"]
