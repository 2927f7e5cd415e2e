package component

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"sigs.k8s.io/yaml"
)

// RKE2 and K3s write each flag of etcd as a key of its config file. They guess the YAML type from the value
// alone, and etcd refuses a file in which a key has another type than its own.

// fitsEtcd is true if a value is written as the type that a key has.
func fitsEtcd(kind, value string) bool {
	var list []string
	switch whole, err := strconv.Atoi(value); {
	case err == nil:
		// A duration is a number of nanoseconds there: with a unit, it is written as a string.
		return kind == "etcd-int" || kind == "etcd-duration" || whole >= 0 && (kind == "etcd-uint" || kind == "etcd-uint32" && whole <= math.MaxUint32)
	case yaml.Unmarshal([]byte(value), &list) == nil:
		return kind == "etcd-list"
	case strings.EqualFold(value, "true"), strings.EqualFold(value, "false"):
		return kind == "etcd-bool"
	}
	return kind == "etcd-string"
}

// inEtcdBlocks are settled inside the file's blocks, the way that hardening guides ask. To repeat that as a flag is no
// fault, and the opposite is judged as a protection that goes.
var inEtcdBlocks = []string{"client-cert-auth", "peer-client-cert-auth", "auto-tls", "peer-auto-tls"}

// inspectEtcd looks at the last value of each key, since that replaces the others.
func (r *review) inspectEtcd() {
	effective := r.Effective()
	for _, arg := range r.Args {
		key, isKnown := Table(Etcd).find(strings.ToLower(arg.Name), r.TableMinor())
		switch {
		case slices.Contains(inEtcdBlocks, arg.Name):
		case !isKnown:
			fault := r.unknown(Table(Etcd), arg.Name, arg.Name)
			fault.Kind = IgnoredKey
			r.add(fault)
		case arg.Operator != "=":
			r.add(Fault{Kind: IgnoredForm, Flag: arg.Name, Subject: arg.Operator})
		case arg.Value != effective[arg.Name][0]:
		case arg.IsOpaque:
			r.doubt(arg.Name)
		case !fitsEtcd(key.Kind, arg.Value):
			r.add(Fault{Kind: WrongType, Flag: arg.Name, Subject: arg.Value, Type: key.Kind})
		case arg.Name == gatesFlag && !valueTypes["gates"](arg.Value):
			r.add(Fault{Kind: WrongType, Flag: arg.Name, Subject: arg.Value, Type: "gates"})
		case arg.Name == gatesFlag:
			r.inspectGates(EtcdGates, commaItems(arg.Value))
		}
	}
}
