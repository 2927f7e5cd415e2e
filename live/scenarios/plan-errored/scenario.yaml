story: A role is edited, and a precondition of its block fails.
findings:
  - rule: plan-errored
    severity: error
outcome:
  refused: Cannot apply incomplete plan
