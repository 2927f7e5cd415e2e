# A loss has a key of facts, a severity, the attribute at fault, a text that follows "loses", and a brief form of that text.
# It may have a fix of its own.
package cattleguard.rules["safeguard-removed"].loss

of(key, attribute, what) := {"key": key, "severity": "warning", "attribute": attribute, "text": what, "brief": what}

briefly(lost, brief) := object.union(lost, {"brief": brief})

# because adds the consequence to the text, and leaves the brief form without it.
because(key, attribute, what, consequence) := briefly(of(key, attribute, $"{what}, {consequence}"), what)

with_fix(lost, fix) := object.union(lost, {"fix": fix})
