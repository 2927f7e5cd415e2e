package draw

import (
	"reflect"
	"slices"
	"testing"
)

const kubeletHelp = `Flags:
      --max-pods int32           A number.
      --eviction-hard mapStringString   Some thresholds.
      --feature-gates mapStringBool     Options are:
                Old=true|false (BETA - default=true)
      --runonce                  A switch.
  -v, --v Level                  A level.
`

func TestReadHelp(t *testing.T) {
	want := Help{
		Flags: []Flag{{"max-pods", "int"}, {"eviction-hard", "mapStringString"}, {"feature-gates", "mapStringBool"}, {"runonce", "bool"}, {"v", "int"}},
		Gates: []string{"Old"},
	}
	if got := ReadHelp("kubelet", kubeletHelp); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	got := ReadHelp("etcd", "  --max-wals '5'\n  --grpc-keepalive-timeout '20s'\n  --pre-vote 'true'\n  --log-level 'info'\n").Flags
	if want := []Flag{{"max-wals", "int"}, {"grpc-keepalive-timeout", "duration"}, {"pre-vote", "bool"}, {"log-level", "string"}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func drawn(t *testing.T, seed uint64) (trials []Trial) {
	t.Helper()
	help := ReadHelp("kubelet", kubeletHelp)
	drawer, err := New(seed, map[string]map[string]Help{"kubelet": {"1.32": help, "1.33": {Flags: help.Flags}}})
	if err != nil {
		t.Fatal(err)
	}
	for range 300 {
		trials = append(trials, drawer.Next())
	}
	return trials
}

func TestTheSeedDecidesTheTrials(t *testing.T) {
	if !reflect.DeepEqual(drawn(t, 1), drawn(t, 1)) || reflect.DeepEqual(drawn(t, 1), drawn(t, 2)) {
		t.Error("a seed must give the same trials each time, and another seed others")
	}
}

func TestAGateIsCarriedIntoTheVersionThatDropsIt(t *testing.T) {
	want := "kubelet 1.32>1.33 feature-gates=Old=true"
	if !slices.ContainsFunc(drawn(t, 1), func(trial Trial) bool { return trial.String() == want }) {
		t.Errorf("%s was not drawn", want)
	}
}

func TestATrialIsReadAsItIsPrinted(t *testing.T) {
	for _, trial := range drawn(t, 1) {
		if got, err := Parse(trial.String()); err != nil || !reflect.DeepEqual(got, trial) {
			t.Errorf("%s was read as %v: %v", trial, got, err)
		}
	}
	if _, err := Parse("sh 1.32 a=b"); err == nil {
		t.Error("a program that is no component was accepted")
	}
}

func TestCompare(t *testing.T) {
	for outcome, want := range map[Outcome][4]Verdict{
		{Started: true}: {AgreedStarts, AgreedStarts, AgreedStarts, FalseAlarm},
		{Refused: true}: {RefusedGreen, RefusedNotJudged, RefusedOther, AgreedRefused},
		{}:              {Undecided, Undecided, Undecided, Undecided},
	} {
		for i, answer := range []Answer{Green, NotJudged, OtherFinding, WillNotStart} {
			if got := Compare(outcome, answer); got != want[i] {
				t.Errorf("%+v and answer %d gave %q, want %q", outcome, answer, got, want[i])
			}
		}
	}
}
