package draw

// Outcome is what the real component did.
type Outcome struct {
	// Neither is true if it neither came up nor ended in time.
	Started, Refused bool
	Said             string
}

// Answer is what the checker said.
type Answer int

// The answers, from the mildest.
const (
	Green Answer = iota
	NotJudged
	OtherFinding // a warning, or an error for something other than the start
	WillNotStart
)

// Verdict compares an outcome with an answer.
type Verdict string

// The verdicts.
const (
	AgreedStarts     Verdict = "agreed: starts"
	AgreedRefused    Verdict = "agreed: refused"
	RefusedGreen     Verdict = "REFUSED BUT GREEN"
	RefusedNotJudged Verdict = "REFUSED BUT NOT JUDGED"
	RefusedOther     Verdict = "REFUSED BUT ANOTHER FINDING"
	FalseAlarm       Verdict = "STARTED BUT ERROR"
	Undecided        Verdict = "undecided"
	BrokenBefore     Verdict = "refused before the upgrade"
)

// The verdicts in the order of the summary.
var (
	Agreements    = []Verdict{AgreedStarts, AgreedRefused}
	Disagreements = []Verdict{RefusedGreen, RefusedNotJudged, RefusedOther, FalseAlarm}
	Uncompared    = []Verdict{Undecided, BrokenBefore}
)

// Compare gives the verdict on one trial.
func Compare(outcome Outcome, answer Answer) Verdict {
	switch {
	case outcome.Started && answer == WillNotStart:
		return FalseAlarm
	case outcome.Started:
		return AgreedStarts
	case outcome.Refused:
		return [...]Verdict{Green: RefusedGreen, NotJudged: RefusedNotJudged, OtherFinding: RefusedOther, WillNotStart: AgreedRefused}[answer]
	}
	return Undecided
}
