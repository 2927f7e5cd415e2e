// Package secret swaps secrets for digests, so that policies can compare them and nobody can read them.
package secret

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"hash"
	"regexp"
	"slices"
	"strings"
)

const (
	digestPrefix = "(sensitive:"
	// Shorter values turn up inside ordinary words, so their copies are only matched whole.
	minHunted = 8
)

// Unknown stands for a value that is not known until apply. It is never a secret.
const Unknown = "(unknown)"

var digestPattern = regexp.MustCompile(`\(sensitive:[0-9a-f]{16}\)`)

// Vault holds one run's secrets. Add them from one goroutine; Scrub and Display are then safe from many.
type Vault struct {
	mac     hash.Hash
	entries map[string]entry
	// lengths lists, longest first, the sizes of the hunted secrets that start with the same eight bytes.
	lengths map[uint64][]int
	// starts rules out most positions in a text without a map lookup.
	starts [1 << 16]bool
}

type entry struct {
	digest string
	hunted bool
}

// NewVault returns an empty vault with a fresh key.
func NewVault() *Vault {
	return &Vault{
		mac:     hmac.New(sha256.New, []byte(rand.Text())),
		entries: map[string]entry{},
		lengths: map[uint64][]int{},
	}
}

// Hide returns value's digest, and makes Scrub find value inside any text.
func (v *Vault) Hide(value string) string {
	return v.add(value, true)
}

func (v *Vault) add(value string, hunt bool) string {
	if value == "" || value == Unknown || IsDigest(value) {
		return value
	}
	known, ok := v.entries[value]
	if !ok {
		v.mac.Reset()
		v.mac.Write([]byte(value))
		known.digest = digestPrefix + hex.EncodeToString(v.mac.Sum(nil)[:8]) + ")"
	}
	if hunt && !known.hunted && len(value) >= minHunted {
		known.hunted = true
		head := headOf(value)
		v.starts[slot(head)] = true
		if at, found := slices.BinarySearchFunc(v.lengths[head], len(value), func(a, b int) int { return b - a }); !found {
			v.lengths[head] = slices.Insert(v.lengths[head], at, len(value))
		}
	}
	v.entries[value] = known
	return known.digest
}

// Scrub replaces each copy of a secret in text with its digest.
func (v *Vault) Scrub(text string) string {
	var out strings.Builder
	done := 0
	for i := 0; i+minHunted <= len(text); i++ {
		head := headOf(text[i:])
		if !v.starts[slot(head)] {
			continue
		}
		for _, length := range v.lengths[head] {
			if i+length > len(text) {
				continue
			}
			if found := v.entries[text[i:i+length]]; found.hunted {
				out.WriteString(text[done:i])
				out.WriteString(found.digest)
				done = i + length
				i = done - 1
				break
			}
		}
	}
	if done == 0 {
		return text
	}
	return out.String() + text[done:]
}

// Display makes text fit to print: every secret and every digest reads "(sensitive)".
func (v *Vault) Display(text string) string {
	text = v.Scrub(text)
	if !strings.Contains(text, digestPrefix) {
		return text
	}
	return digestPattern.ReplaceAllLiteralString(text, "(sensitive)")
}

// IsDigest reports whether the whole of value stands for a secret.
func IsDigest(value string) bool {
	return len(value) == len(digestPrefix)+17 && strings.HasPrefix(value, digestPrefix) && digestPattern.MatchString(value)
}

func headOf(text string) uint64 {
	return binary.LittleEndian.Uint64([]byte(text[:minHunted]))
}

func slot(head uint64) uint64 {
	return head * 0x9e3779b97f4a7c15 >> 48
}
