// Package textio opens files as people save them: gzipped, with a byte order mark, or in UTF-16.
package textio

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// NewReader returns r's text as UTF-8.
func NewReader(r io.Reader) (io.Reader, error) {
	buffered := bufio.NewReader(r)
	if magic, _ := buffered.Peek(2); bytes.Equal(magic, []byte{0x1f, 0x8b}) {
		unzipped, err := gzip.NewReader(buffered)
		if err != nil {
			return nil, fmt.Errorf("gzip data is damaged: %w", err)
		}
		return transform.NewReader(unzipped, unicode.BOMOverride(transform.Nop)), nil
	}
	return transform.NewReader(buffered, unicode.BOMOverride(transform.Nop)), nil
}

// ReadAll returns r's text as UTF-8, and refuses more than limit bytes of it.
func ReadAll(r io.Reader, limit int64) ([]byte, error) {
	text, err := NewReader(r)
	if err != nil {
		return nil, err
	}
	var buffer bytes.Buffer
	if file, isFile := r.(*os.File); isFile {
		if info, err := file.Stat(); err == nil {
			buffer.Grow(int(min(info.Size(), limit)) + bytes.MinRead)
		}
	}
	if _, err := buffer.ReadFrom(io.LimitReader(text, limit+1)); err != nil {
		return nil, Cause(err)
	}
	data := buffer.Bytes()
	if int64(len(data)) > limit {
		return nil, fmt.Errorf("larger than the limit of %d MiB", limit>>20)
	}
	return data, nil
}

// ReadFile is ReadAll for a file. Its errors leave naming the file to the caller.
func ReadFile(name string, limit int64) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, Cause(err)
	}
	defer file.Close()
	return ReadAll(file, limit)
}

// Cause strips the operation and path from a file error.
func Cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
