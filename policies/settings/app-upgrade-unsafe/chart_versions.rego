# Orders the versions of a chart, which may be numbered in four ways:
#
#   1.2.1            the version of the chart's makers, called upstream here
#   1.2.101          Rancher's older numbering: upstream 1.2.1, then two digits for Rancher's build
#   100.3.0+up1.2.1  Rancher's newer numbering: its own number, from 100 up, then upstream
#   100.3.0          the same, for a chart that has no upstream version
#
# A chart has a `version` and the `repository` that it comes from.
package cattleguard.rules["app-upgrade-unsafe"].chart_versions

import data.cattleguard.lib.version

# goes_back is true only where the new version is certainly the older one.
goes_back(old, new) if {
	[old_parts, new_parts] := upstream_pair(old, new)
	count(new_parts) == 3
	new_parts < old_parts
	not _is_ahead_as_written(old, new)
}

goes_back(old, new) if {
	not _upstream_differs(old, new)
	_own_number(new.version) < _own_number(old.version)
}

# In one repository, every version of the newer numbering comes after those of the older.
goes_back(old, new) if {
	old.repository == new.repository
	_own_number(old.version)
	not _own_number(new.version)
	count(version.parts(new.version)) == 3
	_is_not_ahead(old, new)
}

# upstream_pair gives the two upstream versions in parts. It is undefined if either has none.
upstream_pair(old, new) := [version.parts(old.version), version.parts(new.version)] if {
	_share_a_plain_numbering(old, new)
} else := [_upstream(old.version), _upstream(new.version)]

# label is the upstream version, as a message gives it.
label(written) := array.reverse(split(written, "+up"))[0]

# Versions of one repository compare as they are written, so a patch number that really has three digits does too.
_share_a_plain_numbering(old, new) if {
	not _own_number(old.version)
	not _own_number(new.version)
	_same_source(old, new)
}

_same_source(old, new) if old.repository == new.repository

_same_source(old, new) if {
	_has_build_digits(old.version)
	_has_build_digits(new.version)
}

_upstream(written) := version.parts(label(written)) if {
	contains(written, "+up")
} else := [major, minor, floor(patch / 100)] if {
	not _own_number(written)
	_has_build_digits(written)
	[major, minor, patch] := version.parts(written)
} else := version.parts(written) if {
	not _own_number(written)
}

_has_build_digits(written) if regex.match(`^v?\d+\.\d+\.\d{3,4}$`, written)

_own_number(written) := version.parts(written) if regex.match(`^1\d\d\.\d+\.\d+|^v?\d+\.\d+\.\d+.*\+up`, written)

# Between two repositories, 0.1.120 may be Rancher's build of 0.1.1 or just what follows 0.1.119.
_is_ahead_as_written(old, new) if {
	not _own_number(old.version)
	not _own_number(new.version)
	version.parts(new.version) > version.parts(old.version)
}

_upstream_differs(old, new) if {
	[old_parts, new_parts] := upstream_pair(old, new)
	old_parts != new_parts
}

_is_not_ahead(old, _) if not _upstream(old.version)

_is_not_ahead(old, new) if {
	_has_build_digits(new.version)
	not _upstream_differs(old, new)
}
