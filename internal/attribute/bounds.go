package attribute

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// Bounds are the values for which a row holds. An edit must keep all of those that are set.
type Bounds struct {
	// Values matches the new value; a value that goes is "".
	Values string `json:"values"`
	// Range has the lowest and the highest new value, as numbers or as durations.
	Range   []scalar `json:"range"`
	Rising  bool     `json:"rising"`
	Falling bool     `json:"falling"`
	// Unset is the value in force while the attribute has none.
	Unset scalar `json:"unset"`

	values *regexp.Regexp
}

// scalar is a string, a number or a boolean, as text.
type scalar string

func (s *scalar) UnmarshalJSON(text []byte) error {
	var value any
	err := json.Unmarshal(text, &value)
	*s = written(value)
	return err
}

func (b *Bounds) compile() (err error) {
	if b.Range != nil && (len(b.Range) != 2 || !inOrder(b.Range[0], b.Range[1])) {
		return errors.New("a range is two numbers or two durations, the lower one first")
	}
	if b.Values != "" {
		b.values, err = regexp.Compile(`(?s)^(?:` + b.Values + `)$`)
	}
	return err
}

func (b Bounds) allow(before, after any) bool {
	was, is := cmp.Or(written(before), b.Unset), cmp.Or(written(after), b.Unset)
	// A first value has no direction, unless the row knows what was in force without it.
	hasDirection := was != "" && was != is
	switch {
	case b.values != nil && !b.values.MatchString(string(is)):
		return false
	case b.Range != nil && (!inOrder(b.Range[0], is) || !inOrder(is, b.Range[1])):
		return false
	case b.Rising && hasDirection:
		return inOrder(was, is)
	case b.Falling && hasDirection:
		return inOrder(is, was)
	}
	return true
}

// inOrder is false unless both are numbers, or both are durations.
func inOrder(low, high scalar) bool {
	lowNumber, lowErr := strconv.ParseFloat(string(low), 64)
	highNumber, highErr := strconv.ParseFloat(string(high), 64)
	if lowErr == nil && highErr == nil {
		return lowNumber <= highNumber
	}
	lowDuration, lowErr := time.ParseDuration(string(low))
	highDuration, highErr := time.ParseDuration(string(high))
	return lowErr == nil && highErr == nil && lowDuration <= highDuration
}

func written(value any) scalar {
	if number, isNumber := value.(float64); isNumber {
		return scalar(strconv.FormatFloat(number, 'f', -1, 64))
	}
	if value == nil {
		return ""
	}
	return scalar(fmt.Sprint(value))
}

// inWords is "" if the row holds for every value.
func (b Bounds) inWords() string {
	var conditions []string
	if b.Values != "" {
		conditions = append(conditions, "matches "+b.Values)
	}
	if b.Range != nil {
		conditions = append(conditions, fmt.Sprintf("is from %s to %s", b.Range[0], b.Range[1]))
	}
	if b.Rising {
		conditions = append(conditions, "does not fall")
	}
	if b.Falling {
		conditions = append(conditions, "does not rise")
	}
	if len(conditions) == 0 {
		return ""
	}
	text := "It is judged only if the new value " + strings.Join(conditions, " and ") + "."
	if b.Unset != "" {
		text += " No value counts as " + string(b.Unset) + "."
	}
	return text
}
