# Writes the HCL that adopts what was set in Rancher.
package cattleguard.lib.adoption

import data.cattleguard.lib.text
import data.cattleguard.lib.value

# block writes a block's attributes that have a value, in order.
block(name, values) := text.block(name, [line(attribute, values[attribute]) |
	some attribute in sort(object.keys(values))
	not values[attribute] in value.blanks
])

line(attribute, setting) := $"{attribute} = {text.hcl(setting)}"

# entry is a line of a map, such as labels.
entry(key, setting) := line(text.hcl(key), setting)

selector(config) := text.block("machine_selector_config", [$"config = yamlencode({text.hcl(config)})"])

# inside nests a block in another.
inside(name, inner) := text.block(name, split(inner, "\n"))
