package plan

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/cattleguard/cattleguard/internal/secret"
	"github.com/cattleguard/cattleguard/internal/textio"
)

// The limits on input, after decompression. docs/input.md explains them.
const (
	MaxBytes      = 512 << 20
	maxValueBytes = 32 << 20
	maxKeptBytes  = 256 << 20
	maxDepth      = 256
	// Memory goes by the number of values, not by their size. Terraform writes more than 30 bytes for each that rules read.
	maxResourceValues = 100_000
	freeValues        = 200_000
	bytesPerValue     = 20
	// The same, where every value is kept.
	wholeBytesPerValue = 10
)

// Options says how much of a plan to keep.
type Options struct {
	Vault *secret.Vault
	// TokenName is the public half of the token that this run signs in with.
	TokenName string
	// AllTypes keeps the resources of other providers too.
	AllTypes bool
	// Whole fills in Plan.Whole.
	Whole bool
	// Outline, if set, reads from the source code what the plan cannot tell of an unknown YAML string.
	Outline func(Unresolved) map[string]any
}

// Read returns the plans in r: one, or one for each line of Terragrunt's output.
// If a later plan is broken, the earlier ones are returned with the error.
func Read(r io.Reader, options Options) ([]*Plan, error) {
	text, err := textio.NewReader(r)
	if err != nil {
		return nil, err
	}
	buffered := bufio.NewReaderSize(&wrapperFilter{lines: bufio.NewReaderSize(text, 64<<10), atStart: true}, 64<<10)
	head, err := buffered.Peek(4096)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, explain(err)
	}
	if err := sniff(head, err != nil); err != nil {
		return nil, err
	}
	var plans []*Plan
	decoder := newDecoder(buffered, options)
	for {
		next, err := readOne(decoder, options)
		if errors.Is(err, io.EOF) && len(plans) > 0 {
			return plans, nil
		}
		if err != nil && len(plans) > 0 {
			return plans, fmt.Errorf("after plan %d: %s", len(plans), explain(err).Error())
		}
		if err != nil {
			return nil, explain(err)
		}
		plans = append(plans, next)
	}
}

func newDecoder(r io.Reader, options Options) *jsontext.Decoder {
	if options.Whole {
		return textio.NewDecoder(r, MaxBytes, maxKeptBytes)
	}
	return textio.NewDecoder(r, MaxBytes, maxValueBytes)
}

func readOne(decoder *jsontext.Decoder, options Options) (*Plan, error) {
	var whole jsontext.Value
	if options.Whole {
		var err error
		if whole, err = decoder.ReadValue(); err != nil {
			return nil, err
		}
		if countValues(whole) > freeValues+len(whole)/wholeBytesPerValue {
			return nil, errTooDense
		}
		decoder = jsontext.NewDecoder(bytes.NewBuffer(whole), textio.Lenient)
	}
	scanned, err := scan(decoder, options)
	if err != nil {
		return nil, err
	}
	if err := scanned.mustBePlan(); err != nil {
		return nil, err
	}
	built, err := build(scanned, options)
	if err != nil || !options.Whole {
		return built, err
	}
	built.Whole, err = RedactWhole(whole, options.Vault)
	return built, err
}

// wrapperFilter drops the lines that the setup-terraform wrapper prints around Terraform's output.
// No line of JSON starts as they do.
type wrapperFilter struct {
	lines             *bufio.Reader
	pending           []byte
	err               error
	dropped           int
	atStart, dropping bool
}

func (f *wrapperFilter) Read(p []byte) (int, error) {
	for len(f.pending) == 0 {
		if f.err != nil {
			return 0, f.err
		}
		chunk, err := f.lines.ReadSlice('\n')
		if f.atStart {
			f.dropping = bytes.HasPrefix(chunk, []byte("[command]")) || bytes.HasPrefix(chunk, []byte("::"))
		}
		f.atStart = err == nil
		if !errors.Is(err, bufio.ErrBufferFull) {
			f.err = err
		}
		if !f.dropping {
			f.pending = chunk
		} else if f.dropped += len(chunk); f.dropped > MaxBytes {
			f.err = &textio.LimitError{What: "the input", Bytes: MaxBytes}
		}
	}
	n := copy(p, f.pending)
	f.pending = f.pending[n:]
	return n, nil
}
