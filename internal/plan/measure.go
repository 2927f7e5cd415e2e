package plan

import (
	"bytes"
	"iter"
)

// countValues is quick because it also counts the punctuation inside strings, until that would matter.
func countValues(raw []byte) int {
	rough := bytes.Count(raw, []byte(",")) + bytes.Count(raw, []byte("{")) + bytes.Count(raw, []byte("["))
	if rough < maxResourceValues/10 {
		return rough
	}
	values := 0
	for c := range outsideStrings(raw) {
		if c == ',' || c == '{' || c == '[' {
			values++
		}
	}
	return values
}

func outsideStrings(raw []byte) iter.Seq[byte] {
	return func(yield func(byte) bool) {
		quoted := false
		for i := 0; i < len(raw); i++ {
			switch c := raw[i]; {
			case c == '\\':
				i++
			case c == '"':
				quoted = !quoted
			case !quoted && !yield(c):
				return
			}
		}
	}
}

func tooDeep(raw []byte) bool {
	if bytes.Count(raw, []byte("{"))+bytes.Count(raw, []byte("[")) <= maxDepth {
		return false
	}
	depth := 0
	for c := range outsideStrings(raw) {
		switch c {
		case '{', '[':
			if depth++; depth > maxDepth {
				return true
			}
		case '}', ']':
			depth--
		}
	}
	return false
}
