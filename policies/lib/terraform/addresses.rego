# Takes resource addresses apart.
package cattleguard.lib.addresses

_module_step := `module\.[\w-]+(\[("(\\.|[^"\\])*"|\d+)\])?\.`

# module is the start of an address that names its module instance, with the last dot, or "".
module(address) := regex.find_n($`^({_module_step})*`, address, 1)[0]

# modules lists that start's steps, outermost first.
modules(address) := regex.find_n(_module_step, module(address), -1)

# local is the rest of the address.
local(address) := trim_prefix(address, module(address))

_key := `\[("(\\.|[^"\\])*"|\d+)\]`

# block is the address without its keys.
block(address) := regex.replace(address, _key, "")

# first_key is the outermost count or for_each key, or "".
first_key(address) := concat("", regex.find_n(_key, address, 1))
