package recording

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

const sharedFile = "shared.json.gz"

// Load reads every recording, in the order of the scenarios' names.
func Load(root string) ([]Recording, error) {
	recordings, err := loadAbridged(root)
	if err != nil || len(recordings) == 0 {
		return nil, err
	}
	var shared sharedPieces
	if err := readGzip(filepath.Join(root, Folder, sharedFile), &shared); err != nil {
		return nil, err
	}
	return shared.restore(recordings)
}

// loadAbridged leaves references in place of the shared pieces.
func loadAbridged(root string) ([]Recording, error) {
	dir := filepath.Join(root, Folder)
	files, err := fs.Glob(os.DirFS(dir), "*/*.json.gz")
	recordings := make([]Recording, len(files))
	for i, file := range files {
		err = errors.Join(err, readGzip(filepath.Join(dir, file), &recordings[i]))
	}
	return recordings, err
}

// Save makes these the only recordings.
func Save(root string, recordings []Recording) error {
	dir := filepath.Join(root, Folder)
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	shared, abridged := share(recordings)
	err := writeGzip(filepath.Join(dir, sharedFile), shared)
	for _, r := range abridged {
		err = errors.Join(err, writeGzip(filepath.Join(dir, r.Scenario, string(r.Variant)+".json.gz"), r))
	}
	return err
}

func readGzip[T any](file string, into *T) error {
	packed, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err == nil {
		err = json.NewDecoder(reader).Decode(into)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	return nil
}

func writeGzip[T any](file string, value T) error {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	if err := errors.Join(json.NewEncoder(writer).Encode(value), writer.Close(), os.MkdirAll(filepath.Dir(file), 0o755)); err != nil {
		return err
	}
	return os.WriteFile(file, packed.Bytes(), 0o644)
}
