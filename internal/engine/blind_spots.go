package engine

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/rego"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/cattleguard/cattleguard/internal/rule"
	"github.com/cattleguard/cattleguard/internal/secret"
)

// blindSpots holds the lines at which a team's policy takes a digest for the value that it hides.
// Such a comparison is false whatever the value is, so the policy would pass in silence.
type blindSpots map[string]bool

// watch is empty for a built-in rule, which knows its digests.
func (b blindSpots) watch(r *rule.Rule) []rego.EvalOption {
	if r.IsBuiltIn() {
		return nil
	}
	// An index would skip the very comparisons that fail.
	return []rego.EvalOption{rego.EvalQueryTracer(b), rego.EvalRuleIndexing(false)}
}

// addTo gives a task's gaps one more, unless they tell of a hidden value already. Nobody can make the value readable, so it is advisory.
func (b blindSpots) addTo(gaps []rule.Gap, task rule.Task) []rule.Gap {
	const code = "sensitive"
	if len(b) == 0 || slices.ContainsFunc(gaps, func(gap rule.Gap) bool { return gap.Code == code }) {
		return gaps
	}
	reason := fmt.Sprintf("the policy looks at a value that is hidden as a possible secret, at %s, so its answer may be wrong",
		strings.Join(slices.Sorted(maps.Keys(b)), " and "))
	return append(gaps, rule.Gap{Ref: rule.Ref{Plan: task.Plans[0]}, Code: code, Reason: reason, Advisory: true})
}

func (blindSpots) Enabled() bool { return true }

func (blindSpots) Config() topdown.TraceConfig { return topdown.TraceConfig{} }

func (b blindSpots) TraceEvent(event topdown.Event) {
	expr, isExpr := event.Node.(*ast.Expr)
	if !isExpr || event.Location == nil {
		return
	}
	if event.Op == topdown.UnifyOp && isBlindComparison(expr.Operand(0), expr.Operand(1)) ||
		event.Op == topdown.EvalOp && (isBlindCall(&event, expr) || isBlindLookup(&event, expr)) {
		b[fmt.Sprintf("%s:%d", event.Location.File, event.Location.Row)] = true
	}
}

var (
	comparisons = regexp.MustCompile(`^(equal|neq|gte?|lte?)$`)
	memberships = regexp.MustCompile(`^(internal\.member_2|and|minus)$`)
	searches    = regexp.MustCompile(`^(contains|indexof|regex\.match)$`)
	// These make sense of a string's content. Others, such as sprintf, only pass it on.
	readers = regexp.MustCompile(`^(contains|indexof|startswith|endswith|split|substring|lower|upper|replace|trim.*|to_number|` +
		`(regex|glob|strings|units|net|semver)\..*|base64.*decode|(json|yaml)\.(unmarshal|is_valid))$`)
)

func isBlindCall(event *topdown.Event, expr *ast.Expr) bool {
	if !expr.IsCall() || expr.IsEquality() {
		return false
	}
	operands := slices.Clone(expr.Operands())
	for i, operand := range operands {
		operands[i] = boundTo(event, operand)
	}
	if !slices.ContainsFunc(operands, mayHoldDigest) {
		return false
	}
	switch name := expr.Operator().String(); {
	case comparisons.MatchString(name):
		return isBlindComparison(operands[0], operands[1])
	case memberships.MatchString(name):
		return areBlindMembers(operands[0], operands[1]) || areBlindMembers(operands[1], operands[0])
	case searches.MatchString(name) && slices.ContainsFunc(operands, isDocumentWithDigests):
		return true
	default:
		return readers.MatchString(name) && slices.ContainsFunc(operands, isDigest) && !slices.ContainsFunc(operands, asksIfHidden)
	}
}

// isBlindLookup finds a digest that is used as a key, as in allowed[value].
func isBlindLookup(event *topdown.Event, expr *ast.Expr) (found bool) {
	ast.WalkRefs(expr, func(ref ast.Ref) bool {
		found = found || slices.ContainsFunc(ref[1:], func(key *ast.Term) bool { return isDigest(boundTo(event, key)) })
		return found
	})
	return found
}

func boundTo(event *topdown.Event, term *ast.Term) *ast.Term {
	if _, isVariable := term.Value.(ast.Var); isVariable {
		return event.Plug(term)
	}
	return term
}

func isBlindComparison(a, b *ast.Term) bool {
	tells := func(term *ast.Term) bool {
		_, isNumber := term.Value.(ast.Number)
		return isNumber || isPlainText(term)
	}
	return isDigest(a) && tells(b) || isDigest(b) && tells(a)
}

func areBlindMembers(hidden, plain *ast.Term) bool {
	return anyMember(hidden, isDigest) && anyMember(plain, isPlainText)
}

// anyMember takes a single value for a collection of one.
func anyMember(term *ast.Term, matches func(*ast.Term) bool) bool {
	switch collection := term.Value.(type) {
	case *ast.Array:
		return collection.Until(matches)
	case ast.Set:
		return collection.Until(matches)
	}
	return matches(term)
}

func textOf(term *ast.Term) string {
	text, _ := term.Value.(ast.String)
	return string(text)
}

func isDigest(term *ast.Term) bool { return secret.IsDigest(textOf(term)) }

func mayHoldDigest(term *ast.Term) bool {
	return anyMember(term, isDigest) || isDocumentWithDigests(term)
}

func isDocumentWithDigests(term *ast.Term) bool {
	text := textOf(term)
	return strings.Contains(text, "\n") && secret.WithoutDigests(text) != text
}

// isPlainText is false for the strings that a digest can rightly be compared with.
func isPlainText(term *ast.Term) bool {
	text := textOf(term)
	return text != "" && text != secret.Unknown && !secret.IsDigest(text)
}

func asksIfHidden(term *ast.Term) bool {
	return !isDigest(term) && strings.Contains(textOf(term), "(sensitive")
}
