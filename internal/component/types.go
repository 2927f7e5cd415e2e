package component

import (
	"net"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"
)

// valueTypes says, for each type in the tables, whether a component can parse a value.
var valueTypes = map[string]func(string) bool{
	"string":      func(string) bool { return true },
	"bool":        pflagType((*pflag.FlagSet).Bool),
	"int32":       pflagType((*pflag.FlagSet).Int32),
	"int64":       pflagType((*pflag.FlagSet).Int64),
	"uint64":      pflagType((*pflag.FlagSet).Uint64),
	"float32":     pflagType((*pflag.FlagSet).Float32),
	"float64":     pflagType((*pflag.FlagSet).Float64),
	"duration":    pflagType((*pflag.FlagSet).Duration),
	"strings":     pflagType((*pflag.FlagSet).StringSlice),
	"int32s":      pflagType((*pflag.FlagSet).Int32Slice),
	"csv-pairs":   pflagType((*pflag.FlagSet).StringToString),
	"pair":        holds("="),
	"pairs":       eachItem(holds("=")),
	"thresholds":  eachItem(holds("<")),
	"headers":     eachItem(holds(":")),
	"gates":       eachItem(isSwitch),
	"ip":          func(value string) bool { return value == "" || isIP(strings.TrimSpace(value)) },
	"ip-port":     isIPWithOptionalPort,
	"cidrs":       eachItem(isCIDR),
	"port-range":  isPortRange,
	"level":       isLevel,
	"levels":      eachItem(isPatternWithLevel),
	"quantity":    matches(quantity),
	"certificate": matches(`[^:,]*,[^:,]*(:.*\S.*)?`),
	"taints":      matches(`(` + taint + `(,` + taint + `)*)?`),
	"numa-memory": matches(`(` + numaNode + `(;` + numaNode + `)*)?`),

	"prefixed-gates": eachItem(isSwitch),
}

const (
	quantity = `[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?`
	label    = `[A-Za-z0-9]([\w.-]{0,61}[A-Za-z0-9])?`
	taintKey = `([a-z0-9]([a-z0-9.-]*[a-z0-9])?/)?` + label
	taint    = taintKey + `((=(` + label + `)?)?:(NoSchedule|PreferNoSchedule|NoExecute)-?|-)`
	numaNode = `[+-]?\d+:(memory|hugepages-[^=,:;]*)=` + quantity + `(,(memory|hugepages-[^=,:;]*)=` + quantity + `)*`
)

// pflagType parses with the library that the components use.
func pflagType[T any](define func(*pflag.FlagSet, string, T, string) *T) func(string) bool {
	return func(value string) bool {
		var zero T
		set := pflag.NewFlagSet("", pflag.ContinueOnError)
		define(set, "flag", zero, "")
		return set.Set("flag", value) == nil
	}
}

// matches compiles its pattern only when a plan has such a flag.
func matches(pattern string) func(string) bool {
	return func(value string) bool { return regexp.MustCompile(`^(?:` + pattern + `)$`).MatchString(value) }
}

func holds(separator string) func(string) bool {
	return func(item string) bool { return strings.Contains(item, separator) }
}

// commaItems leaves out the empty ones.
func commaItems(value string) []string {
	return strings.FieldsFunc(value, func(r rune) bool { return r == ',' })
}

func eachItem(isValid func(string) bool) func(string) bool {
	return func(value string) bool {
		return !slices.ContainsFunc(commaItems(value), func(item string) bool { return !isValid(item) })
	}
}

// parseSwitch reads NAME=true.
func parseSwitch(item string) (name string, isOn bool, err error) {
	name, value, _ := strings.Cut(item, "=")
	isOn, err = strconv.ParseBool(strings.TrimSpace(value))
	return strings.TrimSpace(name), isOn, err
}

func isSwitch(item string) bool {
	_, _, err := parseSwitch(item)
	return err == nil
}

var leadingZeros = regexp.MustCompile(`\b0+(\d)`)

// isIP allows leading zeros, as Kubernetes does.
func isIP(value string) bool {
	return net.ParseIP(leadingZeros.ReplaceAllString(value, "$1")) != nil
}

func isCIDR(value string) bool {
	_, _, err := net.ParseCIDR(strings.TrimSpace(value))
	return err == nil
}

func isIPWithOptionalPort(value string) bool {
	host, port, _ := net.SplitHostPort(value)
	_, err := strconv.ParseUint(port, 10, 16)
	return value == "" || isIP(value) || isIP(host) && err == nil
}

var portRangePattern = regexp.MustCompile(`^(?:(\d{1,9})(?:([+-])(\d{1,9}))?)?$`)

func isPortRange(value string) bool {
	parts := portRangePattern.FindStringSubmatch(strings.TrimSpace(value))
	if parts == nil {
		return false
	}
	low, high := number(parts[1]), number(parts[3])
	if parts[2] != "-" {
		high += low
	}
	return low <= high && high <= 65535
}

func isLevel(value string) bool {
	_, err := strconv.ParseUint(value, 10, 31)
	return err == nil
}

func isPatternWithLevel(item string) bool {
	pattern, level, _ := strings.Cut(item, "=")
	return pattern != "" && isLevel(level)
}
