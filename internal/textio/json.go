package textio

import (
	"fmt"
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// LimitError says that a JSON stream, or one value in it, is too large.
type LimitError struct {
	What  string
	Bytes int64
}

func (e *LimitError) Error() string {
	return fmt.Sprintf("%s is larger than the limit of %d MiB", e.What, e.Bytes>>20)
}

// Lenient accepts text that went through a legacy code page, and skips the costly duplicate check.
var Lenient = json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))

// Untyped is for decoding into any, which is several times quicker where repeated names are refused.
var Untyped = jsontext.AllowInvalidUTF8(true)

// NewDecoder streams JSON in bounded memory: total bytes in all, and value bytes held at once.
func NewDecoder(r io.Reader, total, value int64) *jsontext.Decoder {
	bounded := &boundedReader{source: r, total: total, value: value}
	bounded.decoder = jsontext.NewDecoder(bounded, Lenient)
	return bounded.decoder
}

type boundedReader struct {
	source             io.Reader
	decoder            *jsontext.Decoder
	read, total, value int64
}

func (b *boundedReader) Read(p []byte) (int, error) {
	if b.read > b.total {
		return 0, &LimitError{"the input", b.total}
	}
	if b.read-b.decoder.InputOffset() > b.value {
		return 0, &LimitError{"a single value", b.value}
	}
	// Reading no further than the limit is what lets the next call see that a value is past it.
	p = p[:min(int64(len(p)), b.value+1-(b.read-b.decoder.InputOffset()))]
	// The decoder rescans an unfinished token after each read, so short reads would be quadratic.
	n := 0
	for n < len(p) {
		got, err := b.source.Read(p[n:])
		n += got
		b.read += int64(got)
		if err != nil {
			return n, err
		}
	}
	return n, nil
}
