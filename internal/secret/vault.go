// Package secret swaps secrets for digests, so that policies can compare them and nobody can read them.
package secret

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

const (
	digestPrefix = "(sensitive:"
	displayed    = "(sensitive)"
	// Shorter values turn up inside ordinary words, so their copies are only matched whole.
	minHunted = 8
)

// Unknown stands for a value that is not known until apply. It is never a secret.
const Unknown = "(unknown)"

var digestPattern = regexp.MustCompile(`\(sensitive:[0-9a-f]{16}\)`)

// Vault holds one run's secrets. Add them from one goroutine; Scrub and Display are then safe from many.
type Vault struct {
	key     []byte
	entries map[string]entry
	// documents has Helm values and manifests by their digests.
	documents map[string]string
	// lengths lists, longest first, the sizes of the hunted secrets that start with the same eight bytes.
	lengths map[uint64][]int
	// starts rules out most positions in a text without a map lookup.
	starts [1 << 16]bool
}

type entry struct {
	digest string
	hunted bool
	// distinct is true for a secret that cannot be an ordinary name as well.
	distinct bool
	// isMarked is true for a value that is a secret as a whole, so that no part of it may be read.
	isMarked bool
}

// NewVault returns an empty vault with a fresh key.
func NewVault() *Vault {
	return &Vault{
		key:       []byte(rand.Text()),
		entries:   map[string]entry{},
		documents: map[string]string{},
		lengths:   map[uint64][]int{},
	}
}

// Hide returns value's digest, and makes Scrub find value inside any text.
func (v *Vault) Hide(value string) string {
	digest := v.add(value, true)
	if known, filed := v.entries[value]; filed {
		known.isMarked = true
		v.entries[value] = known
	}
	return digest
}

func (v *Vault) add(value string, hunt bool) string {
	if value == "" || value == Unknown || IsDigest(value) {
		return value
	}
	known, ok := v.entries[value]
	if !ok {
		known.digest = v.digestOf(value)
		known.distinct = !isPlainName(value)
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

// digestOf files nothing, so it is safe from many goroutines.
func (v *Vault) digestOf(value string) string {
	if IsDigest(value) {
		return value
	}
	mac := hmac.New(sha256.New, v.key)
	mac.Write([]byte(value))
	return digestPrefix + hex.EncodeToString(mac.Sum(nil)[:8]) + ")"
}

// Numbered has the form of a digest, for a caller that tells its own secrets apart by number.
func Numbered(number int) string {
	return fmt.Sprintf("%s%016x)", digestPrefix, number)
}

// Disclose stops the hunt for every secret in text, which is public: a password that is also a word
// in a resource's address would otherwise garble that address in every report.
func (v *Vault) Disclose(text string) {
	v.replaceCopies(text, func(value string, found entry) (string, bool) {
		found.hunted = false
		v.entries[value] = found
		return "", false
	})
}

// Scrub replaces each copy of a secret in text, and the credentials of each URL, with a digest.
func (v *Vault) Scrub(text string) string {
	return v.ScrubURLs(v.replaceCopies(text, func(_ string, found entry) (string, bool) { return found.digest, true }))
}

// ScrubDistinct is Scrub for what a policy reads. It leaves a secret that could as well be a name,
// so that a password such as "production" changes no other value.
func (v *Vault) ScrubDistinct(text string) string {
	return v.scrubPasswords(v.replaceCopies(text, func(_ string, found entry) (string, bool) { return found.digest, found.distinct }))
}

// Conceal gives the digest of a text that is a secret as a whole, however short, and any other text as it is.
func (v *Vault) Conceal(text string) string {
	if found, known := v.entries[text]; known {
		return found.digest
	}
	return text
}

// replaceCopies offers replace each hunted secret in text, the longest first.
func (v *Vault) replaceCopies(text string, replace func(value string, found entry) (string, bool)) string {
	var out strings.Builder
	done := 0
	for i := 0; i+minHunted <= len(text); i++ {
		head := headOf(text[i:])
		if !v.starts[slot(head)] {
			continue
		}
		for _, length := range v.lengths[head] {
			candidate := text[i:min(i+length, len(text))]
			found := v.entries[candidate]
			if !found.hunted {
				continue
			}
			if replacement, replaced := replace(candidate, found); replaced {
				out.WriteString(text[done:i])
				out.WriteString(replacement)
				done = i + len(candidate)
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
	return WithoutDigests(v.Scrub(text))
}

// WithoutDigests writes each digest as "(sensitive)", which is the same in every run.
func WithoutDigests(text string) string {
	if !strings.Contains(text, digestPrefix) {
		return text
	}
	return digestPattern.ReplaceAllLiteralString(text, displayed)
}

// StandsFor reports whether sealed is plain, but for digests in place of some of its parts.
func StandsFor(sealed, plain string) bool {
	parts := digestPattern.Split(sealed, -1)
	if len(parts) == 1 {
		return sealed == plain
	}
	rest, matches := strings.CutPrefix(plain, parts[0])
	for _, part := range parts[1 : len(parts)-1] {
		var found bool
		_, rest, found = strings.Cut(rest, part)
		matches = matches && found
	}
	return matches && strings.HasSuffix(rest, parts[len(parts)-1])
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
