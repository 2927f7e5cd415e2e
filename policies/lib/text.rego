# Builds the pieces of messages.
package cattleguard.lib.text

# join reads "a, b and c", and counts what is past the eighth.
join(names) := concat("", names) if {
	count(names) < 2
} else := $"{concat(", ", array.slice(sort(names), 0, 8))} and {count(names) - 8} more" if {
	count(names) > 9
} else := $"{concat(", ", array.slice(sort(names), 0, count(names) - 1))} and {max(names)}"

# first_of reads "a", or "a and 2 more", where there is no room for all.
first_of(names) := concat("", names) if {
	count(names) < 2
} else := $"{min(names)} and {count(names) - 1} more"

# counted reads "cluster a", or "3 clusters".
counted(noun, names) := named(noun, names) if {
	count(names) == 1
} else := plural(count(names), noun)

# lines sorts evidence, and counts what is past the eighth line.
lines(items) := sort(items) if {
	count(items) <= 9
} else := array.concat(array.slice(sort(items), 0, 8), [$"and {count(items) - 8} more"])

plural(1, noun) := $"1 {noun}"

plural(number, noun) := $"{number} {noun}s" if number != 1

# named reads "cluster a" or "clusters a and b".
named(noun, names) := $"{noun} {join(names)}" if {
	count(names) == 1
} else := $"{noun}s {join(names)}"

# shell quotes a word for a POSIX shell.
shell(word) := concat("", ["'", replace(word, "'", `'\''`), "'"])

# quote writes a value as JSON does, but leaves &, < and > as they are.
quote(literal) := strings.replace_n({`\\`: `\\`, `\u0026`: "&", `\u003c`: "<", `\u003e`: ">"}, json.marshal(literal))

# hcl writes a literal that Terraform will not interpolate.
hcl(literal) := strings.replace_n({"${": "$${", "%{": "%%{"}, quote(literal))

# block writes an HCL block.
block(name, body) := concat("\n", [concat("", [name, " {"]), concat("\n", [$"  {line}" | some line in body]), "}"])

import_command(address, id) := $"terraform import {shell(address)} {shell(id)}"
