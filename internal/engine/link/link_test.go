package link

import (
	"context"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"flag"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"tocs/engine/episode"
	"tocs/engine/generate"
	"tocs/engine/record"
)

var update = flag.Bool("update", false, "write the golden link; never for a released version")

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func run(agent string, edit func(*record.Setup)) *record.Record {
	origin := generate.Default()
	setup := record.Setup{Origin: &origin, Agent: agent, Rules: record.DefaultRules()}
	if edit != nil {
		edit(&setup)
	}
	return must(episode.RunKeyless(context.Background(), setup))
}

func Example() {
	opened := must(Unpack(must(Pack(run("oracle", nil)))))
	fmt.Println(opened.Setup.Agent, episode.Score(opened).Accuracy.EdgeF1)
	// Output: oracle 1
}

func TestALinkIsShortAndGivesTheSameScores(t *testing.T) {
	dice, rounds := rand.New(rand.NewPCG(1, 2)), 8
	if testing.Short() {
		rounds = 1
	}
	for _, agent := range slices.Repeat(episode.KeylessAgents(), rounds) {
		r := run(agent.Name, func(s *record.Setup) {
			s.Origin.Seed, s.Mode, s.Track = dice.Uint32(), pick(dice, record.Modes()), pick(dice, record.Tracks())
			if agent.Name != "blind" { // which is slow to learn each new kind of codebase
				s.Origin.Pattern, s.Origin.Naming = pick(dice, generate.Patterns()), pick(dice, generate.Namings())
			}
		})
		token := must(Pack(r))
		if len(token) > roomyToken {
			t.Errorf("%+v, %+v: the token has %d characters", r.Setup, *r.Setup.Origin, len(token))
		}
		want, got := episode.Score(r), episode.Score(must(Unpack(token)))
		want.Beliefs, got.Beliefs = nil, nil
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
	}
}

func pick[T any](dice *rand.Rand, choices []T) T { return choices[dice.IntN(len(choices))] }

func TestAPlayersNameTravels(t *testing.T) {
	r := run("random", nil)
	r.Setup.Agent, r.Setup.Player = record.Human, "Zoë <3"
	if got := must(Unpack(must(Pack(r)))).Setup; !got.Equal(r.Setup) {
		t.Errorf("got %+v", got)
	}
}

func TestProseTravelsWhereItFits(t *testing.T) {
	r := run("reader", nil)
	if got := must(Unpack(must(Pack(r)))).Events[0].Why; got == "" || got != r.Events[0].Why {
		t.Errorf("got %q", got)
	}
}

// The golden link never changes: every later release must open it to these figures.
func TestVersion1Opens(t *testing.T) {
	summary := func(token string) string {
		result := episode.Score(must(Unpack(token)))
		a := result.Accuracy
		return fmt.Sprintf("%s\n%s on %s: %d actions, F1 %.9f, invariants %.9f, ECE %.9f, AUC %.9f\n", token,
			result.Name, result.CodebaseID, len(result.Log), a.EdgeF1, a.CanonicalF1, a.CalibrationError, result.Exploration.ActionAUC)
	}
	const golden = "testdata/version-1.txt"
	if *update {
		must(0, os.WriteFile(golden, []byte(summary(must(Pack(run("reader", nil))))), 0o644))
	}
	want := string(must(os.ReadFile(golden)))
	token, _, _ := strings.Cut(want, "\n")
	if diff := cmp.Diff(want, summary(token)); diff != "" {
		t.Error(diff)
	}
}

// sealed returns the token of some bytes, with a checksum that holds.
func sealed(data []byte) string {
	return base64.RawURLEncoding.EncodeToString(binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data)))
}

func TestNeverAnotherRun(t *testing.T) {
	token := must(Pack(run("config-aware", nil)))
	for cut := range len(token) {
		if _, err := Unpack(token[:cut]); !errors.Is(err, errDamaged) {
			t.Fatalf("cut at %d: %v", cut, err)
		}
	}
	for at, want := range []string{"format version 9, from a newer release", "newer", "another codebase"} {
		data := must(base64.RawURLEncoding.DecodeString(token))
		data[at] = 9 // the format's version, the generator's, the seed
		if _, err := Unpack(sealed(data[:len(data)-crc32.Size])); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("byte %d: got %v, want %s", at, err, want)
		}
	}
	if _, err := Unpack(token[:70] + "\r\n" + token[70:] + ")."); err != nil {
		t.Errorf("as a mail program leaves it: %v", err)
	}
}

func TestWhatALinkWouldLoseIsRefused(t *testing.T) {
	for name, edit := range map[string]func(*record.Record){
		"a model's":          func(r *record.Record) { r.Setup.Model = "some-model" },
		"no seed":            func(r *record.Record) { r.Setup.Origin = nil },
		"a reply":            func(r *record.Record) { r.Events[0].Reply = &record.Reply{} },
		"edited observation": func(r *record.Record) { r.Events[0].Observation = "other" },
	} {
		r := run("random", nil)
		edit(r)
		if _, err := Pack(r); !errors.Is(err, ErrCannotCarry) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func FuzzReadRun(f *testing.F) {
	r := run("config-aware", func(s *record.Setup) { s.Origin.Complexity = "small" })
	w := newWriter(r.Codebase().Paths())
	writeRun(w, r, prose{whys: true, descriptions: true})
	f.Add(w.data)
	f.Fuzz(func(t *testing.T, payload []byte) {
		if _, err := Unpack(sealed(payload)); err == nil {
			return
		}
		opened, err := readRun(newReader(payload, r.Codebase().Paths()), *r.Setup.Origin, r.Codebase())
		if err == nil {
			if _, err := record.Decode(must(record.Encode(opened))); err != nil {
				t.Error(err)
			}
		}
	})
}
