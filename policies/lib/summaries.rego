# Fits a list into a finding's summary, which has about 70 characters.
package cattleguard.lib.summaries

import data.cattleguard.lib.text

# list reads "a and b" where that fits, and else "a, and 3 more". An array's first item is the one that stays.
list(items) := text.join(items) if {
	_fits(items)
} else := $"{[item | some item in items][0]}, and {count(items) - 1} more"

# named reads "pool a" or "pools a and b".
named(noun, names) := $"{noun} {list(names)}" if {
	count(names) == 1
} else := $"{noun}s {list(names)}"

# cause keeps findings apart whose summaries are the same only because list cut them.
cause(items) := "" if {
	_fits(items)
} else := concat(", ", items)

_fits(items) if count(items) < 2

_fits(items) if count(concat(", ", items)) <= 48
