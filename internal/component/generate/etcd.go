package main

import (
	"cmp"
	"go/ast"
	"go/types"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/cattleguard/cattleguard/internal/component"
)

// etcdTypes gives the table's type for each type of a field. Any other is a block, which no flag can write.
var etcdTypes = map[string]string{
	"string": "etcd-string", "config.V2DeprecationEnum": "etcd-string", "bool": "etcd-bool", "[]string": "etcd-list",
	"time.Duration": "etcd-duration", "int": "etcd-int", "int64": "etcd-int", "uint": "etcd-uint", "uint64": "etcd-uint", "uint32": "etcd-uint32",
}

// etcd reads the keys of etcd's config file, since RKE2 and K3s give it no flags.
func etcd(root string) version {
	found := version{}
	inspect([]string{filepath.Join(root, "embed")}, func(spec *ast.TypeSpec) {
		if spec.Name.Name != "Config" && spec.Name.Name != "configJSON" {
			return
		}
		for _, field := range spec.Type.(*ast.StructType).Fields.List {
			if field.Tag == nil {
				continue
			}
			if name := reflect.StructTag(strings.Trim(field.Tag.Value, "`")).Get("json"); name != "-" {
				found[key{component.Table(component.Etcd), name}] = facts{kind: cmp.Or(etcdTypes[types.ExprString(field.Type)], "etcd-block")}
			}
		}
	})
	for k, gate := range (source{gateFolders: []string{filepath.Join(root, "features")}}).gates() {
		if _, hasGates := found[key{component.Table(component.Etcd), "feature-gates"}]; hasGates {
			found[key{component.EtcdGates, k.name}] = gate
		}
	}
	return found
}
