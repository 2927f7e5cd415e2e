# The files of machine_selector_files whose mode lets more users in.
package cattleguard.rules["security-lowered"].files

import data.cattleguard.lib.edits
import data.cattleguard.lib.value

steps(change) := {_step(file, right) |
	old := _files(edits.old_items(change, "rke_config.machine_selector_files"))
	some file in _files(edits.new_items(change, "rke_config.machine_selector_files"))
	right := _gained(file, {earlier.mode |
		some earlier in old
		earlier.path == file.path
	})
}

_step(file, right) := {
	"attribute": file.attribute,
	"summary": $"lets every user {right} {file.path}",
	"harm": $"its mode on the nodes becomes {file.mode}",
	"fix": `Set the file's permissions to "0600".`,
	"facts": [file.path, file.mode],
}

# A config map holds nothing private, and a new file was never private.
_gained(file, old_modes) := "write" if {
	_others_may("write", file.mode)
	every mode in old_modes {
		not _others_may("write", mode)
	}
} else := "read" if {
	file.source == "secret"
	_others_may("read", file.mode)
	count(old_modes) > 0
	every mode in old_modes {
		not _others_may("read", mode)
	}
}

_others_may("read", mode) if regex.match(`^[0-7]*[4-7]$`, mode)

_others_may("write", mode) if regex.match(`^[0-7]*[2367]$`, mode)

_files(groups) := {{"source": source, "path": item.path, "mode": mode, "attribute": attribute} |
	some group in groups
	some sources in group.file_sources
	some source in ["secret", "configmap"]
	some item in sources[source][0].items
	[field, mode] := _mode(sources[source][0], item)
	attribute := $"rke_config.machine_selector_files.file_sources.{source}.{field}"
}

# Without either, Rancher's system agent writes the file for root alone.
_mode(source, item) := ["items.permissions", item.permissions] if {
	value.text(item, "permissions") != ""
} else := ["default_permissions", value.first([value.text(source, "default_permissions"), "0600"])]
