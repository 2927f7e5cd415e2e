# etcd snapshots that go to another place, or are taken less often.
package cattleguard.rules["safeguard-removed"].backups

import data.cattleguard.lib.edits
import data.cattleguard.lib.text
import data.cattleguard.lib.value
import data.cattleguard.rules["safeguard-removed"].loss

moved(change) := {loss.with_fix(loss.briefly(loss.of(["moved", to], attribute, what), brief), _move_fix)} if {
	_takes_snapshots(change)
	[old] := edits.old_items(change, "rke_config.etcd.s3_config")
	[new] := edits.new_items(change, "rke_config.etcd.s3_config")
	to := {field: _place(new, field) |
		some field in ["bucket", "endpoint", "folder", "region"]
		_differs(field, _place(old, field), _place(new, field))
	}
	first := min(object.keys(to))
	attribute := $"rke_config.etcd.s3_config.{first}"
	brief := $"sight of its S3 backups, which move to another {first}"
	moves := {$"from {field} {text.quote(value.text(old, field))} to {text.quote(value.text(new, field))}" | some field, _ in to}
	what := $"sight of the etcd snapshots that it has in S3, since backups move {text.join(moves)}"
} else := set()

_move_fix := "If the move is meant, copy the old snapshots over, take a snapshot after the apply, and waive this finding."

_takes_snapshots(change) if edits.new(change, "rke_config.etcd.disable_snapshots") != true

# Each of Amazon's endpoints leads to the same buckets.
_place(target, field) := regex.replace(trim(value.text(target, field), "/"), `^s3[\w.-]*\.amazonaws\.com$`, "s3.amazonaws.com")

_differs(field, old, new) if {
	old != new
	new != "(unknown)"
	not _is_only_stated(field, old, new)
}

# Without a region, the credential's applies, or the client looks it up.
_is_only_stated("region", old, new) if "" in {old, new}

rarer(change) := {loss.because(["schedule", cron], _schedule, "most of its etcd snapshots", consequence)} if {
	_takes_snapshots(change)
	cron := _cron(edits.new(change, _schedule))
	old := _hours_between(_cron(edits.old(change, _schedule)))
	new := _hours_between(cron)
	new > max([12, old * 2])
	consequence := $"since about {round(new)} hours pass between two on the schedule {text.quote(cron)}"
} else := set()

_schedule := "rke_config.etcd.snapshot_schedule_cron"

# RKE2 and K3s take one every 12 hours by default.
_cron(written) := value.first([written, "0 */12 * * *"])

# _hours_between is the mean over a year, and undefined for a schedule that cannot be read.
_hours_between(cron) := hours if {
	hours := _named_schedules[cron]
} else := time.parse_duration_ns(trim_prefix(cron, "@every ")) / 3600000000000 if {
	regex.match(`^@every (\d{1,5}[hms])+$`, cron)
} else := 24 / runs_a_day if {
	[minutes, hours, days, months, weekdays] := regex.split(`\s+`, trim_space(cron))
	runs_a_day := product([_matches(minutes, 60), _matches(hours, 24), _share_of_days(days, weekdays), _matches(months, 12) / 12])
	runs_a_day > 0
}

_named_schedules := {"@hourly": 1, "@daily": 24, "@midnight": 24, "@weekly": 168, "@monthly": 730, "@yearly": 8760, "@annually": 8760}

# Where both fields are set, a day counts if either matches.
_share_of_days(days, weekdays) := _matches(weekdays, 7) / 7 if {
	days in {"*", "?"}
} else := _matches(days, 31) / 31 if {
	weekdays in {"*", "?"}
} else := min([1, (_matches(days, 31) / 31) + (_matches(weekdays, 7) / 7)])

# _matches counts the values that a field picks, out of `size`.
_matches(field, size) := sum(counts) if {
	parts := split(field, ",")
	counts := [_part_matches(part, size) | some part in parts]
	count(counts) == count(parts)
}

_part_matches(part, size) := 1 if {
	regex.match(`^(\d+|[A-Za-z]{3})$`, part)
} else := ceil(_width(span, size) / to_number(value.first([step, "1"]))) if {
	[[_, span, step]] := regex.find_all_string_submatch_n(`^([^/]+)(?:/([1-9]\d?))?$`, part, 1)
}

_width(span, size) := size if {
	span in {"*", "?", "0"}
} else := (to_number(last) - to_number(first)) + 1 if {
	[[_, first, last]] := regex.find_all_string_submatch_n(`^0?(\d\d?)-0?(\d\d?)$`, span, 1)
}
