package check

import (
	"io"
	"strings"
	"testing"

	"github.com/cattleguard/cattleguard/internal/gate"
	"github.com/cattleguard/cattleguard/internal/report"
)

type readerFunc func()

func (f readerFunc) Read([]byte) (int, error) {
	f()
	return 0, io.EOF
}

func TestACrashStillGivesAReport(t *testing.T) {
	var nothing map[string]bool
	writeToNilMap, quoteASecret := readerFunc(func() { nothing["key"] = true }), readerFunc(func() { panic("CANARY") })
	const emptyPlan = `{"format_version": "1.2", "resource_changes": []}`
	for name, c := range map[string]struct {
		arrange func(*Options)
		says    string
	}{
		"while a plan is read": {func(o *Options) { o.Stdin = writeToNilMap }, "nil map, at check/check_test.go:"},
		"with a secret":        {func(o *Options) { o.Stdin = quoteASecret }, "a panic with a string"},
		"while merging":        {func(o *Options) { o.Reports, o.Stdin = []string{"-"}, writeToNilMap }, "nil map"},
		"after the rules":      {func(o *Options) { o.Checkout = func([]report.Plan) Checkout { panic("CANARY") } }, "a panic"},
	} {
		options := Defaults(strings.NewReader(emptyPlan), func(string) string { return "" })
		options.Plans = []string{"-"}
		c.arrange(&options)
		result, exitCode := Run(t.Context(), options)
		text := result.Text(report.Style{})
		if exitCode != gate.ExitIncomplete || !strings.Contains(text, "cattleguard crashed") || !strings.Contains(text, c.says) || strings.Contains(text, "CANARY") {
			t.Errorf("%s: exit %d\n%s", name, exitCode, text)
		}
	}
}
