package engine

import (
	"fmt"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/cattleguard/cattleguard/internal/component"
	"github.com/cattleguard/cattleguard/internal/plan"
)

// flagEncoder turns flag lists into OPA's values, once for all clusters that have the same one.
// policies/lib/machines/flags.rego describes the result.
type flagEncoder struct {
	values, structure *encoder
	known             map[string]*ast.Term
}

func newFlagEncoder(values, structure *encoder) *flagEncoder {
	return &flagEncoder{values, structure, map[string]*ast.Term{}}
}

func (e *flagEncoder) lists(cluster object, settings plan.Settings) *ast.Term {
	if cluster == nil {
		return ast.InternedEmptyArray
	}
	hide := e.values.hide
	if hide == nil {
		hide = func(item string) string { return item }
	}
	version, _ := cluster["kubernetes_version"].(string)
	return e.structure.term(mapSlice(settings.FlagLists(component.ParseRelease(version), hide), e.list))
}

func (e *flagEncoder) list(list plan.FlagList) any {
	key := fmt.Sprintf("%#v", list)
	if e.known[key] == nil {
		faults, doubtful := list.Review()
		e.known[key] = e.structure.term(object{
			"component": string(list.Component), "path": list.Path, "machines": e.values.term(list.Machines),
			"distribution": list.Release.Distribution(), "minor": component.MinorName(list.Release.Minor),
			"given": list.Given(), "effective": e.values.term(list.Effective()), "complete": list.Complete, "runs": list.Runs,
			"defaults": defaultsOf(list.List), "has_table": list.HasTable(), "table_minor": float64(list.TableMinor()),
			"faults": mapSlice(faults, faultFields), "doubtful": doubtful,
		})
	}
	return e.known[key]
}

// flagDefaults has a term for each table, since each has a hundred flags or more, and never changes.
var flagDefaults sync.Map

func defaultsOf(list component.List) *ast.Term {
	table := [3]any{list.Component, list.HasTable(), list.TableMinor()}
	known, found := flagDefaults.Load(table)
	if !found {
		known, _ = flagDefaults.LoadOrStore(table, (&encoder{strings: map[string]*ast.Term{}}).term(list.Defaults()))
	}
	return known.(*ast.Term)
}

func faultFields(f component.Fault) any {
	return object{
		"kind": string(f.Kind), "flag": f.Flag, "subject": f.Subject, "table": string(f.Table), "type": f.Type, "other": f.Other,
		"nearest": f.Nearest, "owners": f.Owners, "since": f.Since, "arrives": f.Arrives, "retired": f.IsRetired,
	}
}
