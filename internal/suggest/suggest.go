// Package suggest finds the name that a typo was meant to be.
package suggest

import (
	"slices"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the valid name closest to typed, or "" if there are none.
func Nearest(typed string, valid []string) string {
	if len(valid) == 0 {
		return ""
	}
	typed = typed[:min(len(typed), 200)]
	return slices.MinFunc(valid, func(a, b string) int {
		return levenshtein.ComputeDistance(typed, a) - levenshtein.ComputeDistance(typed, b)
	})
}
