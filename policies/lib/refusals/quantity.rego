# Reads and writes Kubernetes quantities. Amounts are in thousandths, so that their sums are exact.
package cattleguard.lib.quantity

pattern := `^([+-]?)(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$`

# amount is undefined for what is no quantity.
amount(written) := round((_signs[sign] * _number(digits, suffix)) * 1000) if {
	is_string(written)
	[_, sign, digits, suffix] := regex.find_all_string_submatch_n(pattern, written, 1)[0]
}

_signs := {"": 1, "+": 1, "-": -1}

_number(digits, suffix) := _decimal(digits) * _factors[suffix] if {
	_factors[suffix]
} else := _decimal(digits) * to_number($"1{suffix}")

_decimal(digits) := to_number(regex.replace(trim_suffix($"0{digits}", "."), `^0+(\d)`, "$1"))

_factors := {
	"n": 0.000000001, "u": 0.000001, "m": 0.001, "": 1, "k": 1000, "M": 1000000, "G": 1000000000,
	"T": 1000000000000, "P": 1000000000000000, "E": 1000000000000000000,
	"Ki": 1024, "Mi": 1048576, "Gi": 1073741824, "Ti": 1099511627776, "Pi": 1125899906842624, "Ei": 1152921504606846976,
}

# show writes an amount in the largest unit that divides it.
show(0) := "0"

show(thousandths) := $"{round(thousandths / (_factors[unit] * 1000))}{unit}" if {
	thousandths != 0
	dividing := [candidate |
		some candidate in ["Ti", "T", "Gi", "G", "Mi", "M", "", "m"]
		thousandths % round(_factors[candidate] * 1000) == 0
	]
	unit := dividing[0]
}
