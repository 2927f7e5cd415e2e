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

# pieces cuts an address at its keys, as in ["module.a", `["eu"]`, ".rancher2_project.b", "[0]"].
pieces(address) := regex.find_n($`{_key}|[^\[]+`, address, -1)

# keys lists each key of an address: what stands `before` it, the `key` with its brackets, and what stands `after` it.
keys(address) := [{"before": concat("", before), "key": piece, "after": concat("", after)} |
	cut := pieces(address)
	some position, piece in cut
	startswith(piece, "[")
	before := array.slice(cut, 0, position)
	after := array.slice(cut, position + 1, count(cut))
]

# is_named is true for a key of for_each, and false for an index of count.
is_named(key) if startswith(key, `["`)

# word is a for_each key without its brackets and quotes.
word(key) := substring(key, 2, count(key) - 4)
