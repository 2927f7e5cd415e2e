package plan

import "github.com/go-json-experiment/json/jsontext"

// mask is one of Terraform's trees of sensitive or unknown values. Those repeat the whole shape of
// a resource to mark a leaf or two, so only the branches that lead to a mark are kept.
type mask struct{ marks any }

func (m *mask) UnmarshalJSONFrom(decoder *jsontext.Decoder) (err error) {
	m.marks, err = readMarks(decoder)
	return err
}

func readMarks(decoder *jsontext.Decoder) (marks any, err error) {
	token, err := decoder.ReadToken()
	switch {
	case err != nil:
		return nil, err
	case token.Kind() == 't':
		return true, nil
	case token.Kind() == '{':
		marks, err = markedFields(decoder)
	case token.Kind() == '[':
		marks, err = markedItems(decoder)
	default:
		return nil, nil
	}
	if err == nil {
		_, err = decoder.ReadToken()
	}
	return marks, err
}

func markedFields(decoder *jsontext.Decoder) (any, error) {
	fields := map[string]any{}
	for decoder.PeekKind() != '}' {
		token, err := decoder.ReadToken()
		if err != nil {
			return nil, err
		}
		name := token.String()
		if marks, err := readMarks(decoder); err != nil {
			return nil, err
		} else if marks != nil {
			fields[name] = marks
		}
	}
	if len(fields) == 0 {
		return nil, nil
	}
	return fields, nil
}

func markedItems(decoder *jsontext.Decoder) (any, error) {
	var items []any
	marked := false
	for decoder.PeekKind() != ']' {
		marks, err := readMarks(decoder)
		if err != nil {
			return nil, err
		}
		items, marked = append(items, marks), marked || marks != nil
	}
	if !marked {
		return nil, nil
	}
	return items, nil
}
