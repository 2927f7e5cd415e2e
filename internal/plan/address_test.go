package plan

import (
	"strconv"
	"testing"
)

func TestParseAddress(t *testing.T) {
	for address, block := range map[string]string{
		`a.b`: "a.b", `a.b[0]`: "a.b", `data.a.b["k"]`: "data.a.b", `module.module.a.b`: "module.module.a.b",
		`module.m["x.y"].module.n[1].a.b["]\"."]`: "module.m.module.n.a.b",
		``: "", `a`: "", `a.`: "", `a.b.c`: "", `a.b["k`: "", `a.b[0]x`: "", `.a.b`: "",
	} {
		if got, ok := ParseAddress(address); ok != (block != "") || ok && got.String() != block {
			t.Errorf("%s gives %s, %t; want %q", address, got, ok, block)
		}
	}
}

func FuzzParseAddress(f *testing.F) {
	f.Add(`module.a["k"].b.c[0]`)
	f.Add(`"].x.y["\`)
	f.Fuzz(func(t *testing.T, text string) {
		if parsed, ok := ParseAddress(text); ok {
			if again, _ := ParseAddress(parsed.String()); again.String() != parsed.String() {
				t.Errorf("%s reads back as %s", parsed, again)
			}
		}
		key := strconv.Quote(text)
		if got, _ := ParseAddress("module.m[" + key + "].a.b[" + key + "]"); got.String() != "module.m.a.b" {
			t.Errorf("the key %s changes the block to %s", key, got)
		}
	})
}
