package attribute

import "testing"

func TestARowHoldsOnlyWithinItsBounds(t *testing.T) {
	numbers, durations := Bounds{Range: []scalar{"1", "100"}}, Bounds{Range: []scalar{"10s", "5m"}}
	for name, c := range map[string]struct {
		bounds        Bounds
		before, after any
		holds         bool
	}{
		"no bounds":                     {Bounds{}, "a", nil, true},
		"a choice":                      {Bounds{Values: "a|b"}, nil, "b", true},
		"a longer value":                {Bounds{Values: "a|b"}, nil, "ab", false},
		"the top of a range":            {numbers, nil, 100.0, true},
		"above a range":                 {numbers, nil, "101", false},
		"no number":                     {numbers, nil, "NaN", false},
		"a duration for a number":       {numbers, nil, "5s", false},
		"a duration":                    {durations, nil, "1m30s", true},
		"a duration with no unit":       {durations, nil, "40", false},
		"a value goes":                  {numbers, "5", nil, false},
		"a value goes to its default":   {Bounds{Range: numbers.Range, Unset: "10"}, "5", nil, true},
		"a first value rises":           {Bounds{Rising: true}, nil, 1.0, true},
		"a number falls":                {Bounds{Rising: true}, 3.0, 2.0, false},
		"a rising number goes":          {Bounds{Rising: true}, 3.0, nil, false},
		"a first value is below unset":  {Bounds{Rising: true, Unset: "110"}, nil, "50", false},
		"a duration falls as it should": {Bounds{Falling: true}, "2h", "30m", true},
		"a duration rises":              {Bounds{Falling: true}, "30m", "2h", false},
		"an unknown value":              {Bounds{Falling: true}, "30m", "(unknown)", false},
	} {
		if err := c.bounds.compile(); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if holds := c.bounds.allow(c.before, c.after); holds != c.holds {
			t.Errorf("%s: holds is %v", name, holds)
		}
	}
	if backwards := (Bounds{Range: []scalar{"5m", "10s"}}); backwards.compile() == nil {
		t.Error("a range that holds for nothing was accepted")
	}
}
