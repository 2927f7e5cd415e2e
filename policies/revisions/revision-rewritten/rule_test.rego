package cattleguard.rules["revision-rewritten_test"]

import data.cattleguard.lib.fixture

_row(name, mode) := {"id": $"ctr-{name}", "name": name, "cluster_config": [{"rke_config": [{"authorization": [{"mode": mode}]}]}]}

_a := _row("a", "rbac")

_b := _row("b", "rbac")

_edit(before, after) := fixture.update(
	"rancher2_cluster_template.base",
	{"id": "ct-1", "name": "base", "template_revisions": before},
	{"template_revisions": after},
)

_asking(row) := object.union(row, {"questions": [{"variable": "x"}]})

cases["a revision without authorization or questions is kept"] := {
	"input": fixture.plan([_edit([_row("a", null)], [_row("a", null), {"name": "b"}])], {}),
	"want": [["error", "refused: the provider rewrites revision a unasked", "500", "authorization"]],
}

cases["with questions it is rewritten as it is"] := {
	"input": fixture.plan([_edit([_asking(_row("a", ""))], [_asking(_row("a", "")), {"name": "b"}])], {}),
	"want": [],
}

cases["with questions it takes on a value"] := {
	"input": fixture.plan([_edit([_a, _asking(_b)], [object.union(_asking(_b), {"labels": {"x": "y"}})])], {}),
	"want": [["warning", "the provider alters revision b unasked", "Alters revision b"]],
}

cases["only the default moves"] := {
	"input": fixture.plan([_edit([_a, _b], [_a, object.union(_b, {"default": true})])], {}),
	"want": [],
}
