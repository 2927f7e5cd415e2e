# Compares Kubernetes and Rancher versions, whatever their suffix.
package cattleguard.lib.version

# parts reads v1.31.6+rke2r1 as [1, 31, 6], and 1.31 or 1.31.x as [1, 31]. Lists compare in order.
parts(version) := [to_number(part) |
	some part in array.slice(found, 1, 4)
	part != ""
] if {
	is_string(version)
	found := regex.find_all_string_submatch_n(`^v?(0|[1-9]\d*)\.(0|[1-9]\d*)(?:\.(0|[1-9]\d*))?`, version, 1)[0]
}
