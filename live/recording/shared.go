package recording

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
)

const (
	referencePrefix = "shared:"
	// Below this, a reference saves nothing.
	shortestShared = 100
)

// sharedPieces has the pieces of bodies that many recordings hold, such as the built-in roles, by request.
// Like objects then lie side by side, where gzip makes the most of them.
type sharedPieces map[string][]string

func referenceTo(piece string) string {
	return fmt.Sprintf("%s%.6x", referencePrefix, sha256.Sum256([]byte(piece)))
}

// share gives the recordings with a reference in place of each piece that more than one of them holds.
func share(recordings []Recording) (sharedPieces, []Recording) {
	firstHolder, repeated := map[string]int{}, map[string]bool{}
	shared := sharedPieces{}
	for i, r := range recordings {
		for _, check := range r.checks() {
			for _, request := range slices.Sorted(maps.Keys(check.Answers)) {
				for _, piece := range check.Answers[request].Body {
					if first, held := firstHolder[piece]; !held {
						firstHolder[piece] = i
					} else if first != i && len(piece) >= shortestShared && !repeated[piece] {
						repeated[piece] = true
						shared[request] = append(shared[request], piece)
					}
				}
			}
		}
	}
	return shared, withPieces(recordings, func(piece string) string {
		if repeated[piece] {
			return referenceTo(piece)
		}
		return piece
	})
}

// restore undoes share.
func (s sharedPieces) restore(abridged []Recording) (recordings []Recording, err error) {
	byReference := map[string]string{}
	for _, pieces := range s {
		for _, piece := range pieces {
			byReference[referenceTo(piece)] = piece
		}
	}
	recordings = withPieces(abridged, func(piece string) string {
		if !strings.HasPrefix(piece, referencePrefix) {
			return piece
		}
		if byReference[piece] == "" {
			err = fmt.Errorf("%s lacks %s; record every scenario again", sharedFile, piece)
		}
		return byReference[piece]
	})
	return recordings, err
}

// withPieces copies recordings, and converts each piece of each body.
func withPieces(recordings []Recording, convert func(piece string) string) []Recording {
	copies := slices.Clone(recordings)
	for i := range copies {
		if unfixed := copies[i].Unfixed; unfixed != nil {
			copies[i].Unfixed = new(*unfixed)
		}
		for _, check := range copies[i].checks() {
			check.Answers = maps.Clone(check.Answers)
			for request, answer := range check.Answers {
				answer.Body = slices.Clone(answer.Body)
				for j, piece := range answer.Body {
					answer.Body[j] = convert(piece)
				}
				check.Answers[request] = answer
			}
		}
	}
	return copies
}
