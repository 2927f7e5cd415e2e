package secret

import "fmt"

// Helm swaps a digest for each value in a parsed document that a report or a policy may not see: all of them if it is
// marked. Otherwise those are a credential, a Secret's data, and any string whose key is not known to be public.
func (r *Redactor) Helm(document map[string]any, isMarked bool) map[string]any {
	r.helmValue(helmPlace{isMarked: isMarked}, document)
	return document
}

// helmPlace says where in a document a value stands. A list's items stand where the list does.
type helmPlace struct {
	parent, key        string
	isSecret, isMarked bool
}

func (r *Redactor) helmValue(at helmPlace, value any) any {
	switch value := value.(type) {
	case map[string]any:
		for key, child := range value {
			inside := helmPlace{parent: at.key, key: folded(key), isMarked: at.isMarked}
			inside.isSecret = at.isSecret || r.kind(key) == credential || secretBlock.MatchString(inside.key)
			value[key] = r.helmValue(inside, child)
		}
		return value
	case []any:
		return eachChild("", value, func(_ string, item any) any { return r.helmValue(at, item) })
	}
	if at.shows(value) {
		return value
	}
	return r.vault.digestOf(fmt.Sprint(value))
}

func (at helmPlace) shows(leaf any) bool {
	if at.isMarked {
		return leaf == nil
	}
	switch leaf := leaf.(type) {
	case nil, bool:
		return true
	case string:
		return leaf == "" || !at.isSecret && isPublic(at.parent, at.key, leaf)
	}
	return !at.isSecret
}
