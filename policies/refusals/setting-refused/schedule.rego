# Reads durations and cron expressions as Rancher does.
package cattleguard.rules["setting-refused"].schedule

# minutes is undefined for what Go does not take as a duration. OPA's own parser takes days too.
minutes(written) := time.parse_duration_ns(written) / 60000000000 if {
	regex.match(`^[+-]?(0|((\d{1,6}(\.\d*)?|\.\d+)h|(\d{1,8}(\.\d*)?|\.\d+)m|(\d{1,9}(\.\d*)?|\.\d+)(ns|us|µs|ms|s))+)$`, written)
}

is_cron(written) if written in {"@yearly", "@annually", "@monthly", "@weekly", "@daily", "@midnight", "@hourly"}

is_cron(written) if {
	startswith(written, "@every ")
	minutes(trim_prefix(written, "@every "))
}

is_cron(written) if {
	fields := regex.split(`\s+`, trim_space(lower(written)))
	count(fields) == 5
	every position, field in fields {
		every part in split(field, ",") {
			_is_part(part, _values[position])
		}
	}
}

_is_part(part, values) if regex.match($`^(\*|\?|0*({values})(-0*({values}))?)(/0*[1-9]\d*)?$`, part)

# What each field takes: the minute, hour, day, month and weekday.
_values := [
	`[1-5]?\d`,
	`1?\d|2[0-3]`,
	`[1-9]|[12]\d|3[01]`,
	`[1-9]|1[0-2]|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec`,
	`[0-6]|sun|mon|tue|wed|thu|fri|sat`,
]
