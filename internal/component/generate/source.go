package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/cattleguard/cattleguard/internal/component"
)

// module has the go command download a module, and gives its folder.
func module(path, release string) string {
	download := exec.Command("go", "mod", "download", "-json", path+"@"+release)
	download.Dir = os.TempDir()
	var answer struct{ Dir string }
	check(json.Unmarshal(must(download.Output()), &answer))
	return answer.Dir
}

// inspect visits every node of type T in some folders' Go files.
func inspect[T ast.Node](folders []string, visit func(T)) {
	for _, folder := range folders {
		for _, file := range must(filepath.Glob(filepath.Join(folder, "*.go"))) {
			if strings.HasSuffix(file, "_test.go") {
				continue
			}
			for node := range ast.Preorder(must(parser.ParseFile(token.NewFileSet(), file, nil, parser.SkipObjectResolution))) {
				if wanted, ok := node.(T); ok {
					visit(wanted)
				}
			}
		}
	}
}

// source is the code of one minor of Kubernetes.
type source struct {
	minor       int
	root        string
	gateFolders []string
	// constants has the string or boolean that each constant in those folders stands for.
	constants map[string]string
}

func sourceOf(minor int) source {
	s := source{minor: minor, root: module("k8s.io/kubernetes", fmt.Sprintf("v1.%d.%d", minor, releases[minor].kubernetes))}
	for _, folder := range []string{
		"apiserver/pkg/features", "apiextensions-apiserver/pkg/features", "controller-manager/pkg/features", "client-go/features",
		"component-base/logs/api/v1", "component-base/metrics/features", "component-base/zpages/features",
	} {
		library, inside, _ := strings.Cut(folder, "/")
		s.gateFolders = append(s.gateFolders, filepath.Join(module("k8s.io/"+library, fmt.Sprintf("v0.%d.%d", minor, releases[minor].libraries)), inside))
	}
	s.gateFolders, s.constants = append(s.gateFolders, filepath.Join(s.root, "pkg/features")), map[string]string{}
	inspect(s.gateFolders, func(spec *ast.ValueSpec) {
		if len(spec.Values) == 1 {
			if value, isLiteral := literalOf(spec.Values[0]); isLiteral {
				s.constants[spec.Names[0].Name] = value
			}
		}
	})
	return s
}

func literalOf(expression ast.Expr) (string, bool) {
	code := types.ExprString(expression)
	if text, err := strconv.Unquote(code); err == nil {
		return text, true
	}
	return code, code == "true" || code == "false"
}

// lastName gives Name for pkg.Name, and for a conversion of it.
func lastName(expression ast.Expr) string {
	text := strings.TrimSuffix(types.ExprString(expression), ")")
	return text[strings.LastIndexByte(text, '.')+1:]
}

func (s source) gateName(expression ast.Expr) string {
	return cmp.Or(s.constants[lastName(expression)], lastName(expression))
}

// elements is empty for anything but a composite literal.
func elements(expression ast.Expr) []ast.Expr {
	if literal, ok := expression.(*ast.CompositeLit); ok {
		return literal.Elts
	}
	return nil
}

func fieldsOf(expression ast.Expr) map[string]string {
	fields := map[string]string{}
	for _, element := range elements(expression) {
		if field, ok := element.(*ast.KeyValueExpr); ok {
			fields[types.ExprString(field.Key)] = types.ExprString(field.Value)
		}
	}
	return fields
}

var minorInCode = regexp.MustCompile(`"1\.(\d+)|$`)

// gates reads each gate's one specification, or the last of its list that the minor has reached.
func (s source) gates() version {
	found := version{
		{component.Gates, "AllAlpha"}: {component.Stable, "false"},
		{component.Gates, "AllBeta"}:  {component.Stable, "false"},
	}
	minorOf := func(code string) int {
		minor, _ := strconv.Atoi(minorInCode.FindStringSubmatch(code)[1])
		return minor
	}
	inspect(s.gateFolders, func(entry *ast.KeyValueExpr) {
		for _, specification := range append([]ast.Expr{entry.Value}, elements(entry.Value)...) {
			fields := fieldsOf(specification)
			isTooNew := fields["MinCompatibilityVersion"] != "" && minorOf(fields["MinCompatibilityVersion"]) >= s.minor
			if fields["PreRelease"] == "" || minorOf(fields["Version"]) > s.minor || isTooNew {
				continue
			}
			stage := strings.ToLower(strings.TrimPrefix(fields["PreRelease"], "featuregate."))
			if fields["LockToDefault"] == "true" {
				stage = component.Locked
			} else if stage != component.Alpha && stage != component.Beta {
				stage = component.Stable
			}
			found[key{component.Gates, s.gateName(entry.Key)}] = facts{stage, cmp.Or(s.constants[fields["Default"]], fields["Default"], "false")}
		}
	})
	return found
}

func (s source) gateNeeds() version {
	found := version{}
	inspect(s.gateFolders, func(spec *ast.ValueSpec) {
		if spec.Names[0].Name != "defaultKubernetesFeatureGateDependencies" {
			return
		}
		for _, element := range elements(spec.Values[0]) {
			entry := element.(*ast.KeyValueExpr)
			var needed []string
			for _, gate := range elements(entry.Value) {
				needed = append(needed, s.gateName(gate))
			}
			if needed != nil {
				found[key{component.GateNeeds, s.gateName(entry.Key)}] = facts{"on", strings.Join(needed, ",")}
			}
		}
	})
	return found
}

func (s source) controllerAliases() version {
	found := version{}
	inspect([]string{filepath.Join(s.root, "cmd/kube-controller-manager/app")}, func(field *ast.KeyValueExpr) {
		if types.ExprString(field.Key) == "aliases" {
			for _, alias := range elements(field.Value) {
				found[key{component.Controllers, must(strconv.Unquote(types.ExprString(alias)))}] = facts{}
			}
		}
	})
	return found
}
