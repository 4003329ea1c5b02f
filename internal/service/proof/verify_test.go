package proof

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"tombola/lottery"
)

// The lines of an honest proof before its first draw.
const campaignAt, rulesAt, createAt, firstDrawAt = 0, 1, 2, 3

func TestFileFormatNeverChanges(t *testing.T) {
	t.Parallel()
	redis := newRedis(t)

	verified, err := Verify(t.Context(), redis, strings.NewReader(honestProof(t, redis, weighted, 100, 10)))

	require.NoError(t, err)
	require.Equal(t, lottery.Seal{Count: 104, Draws: 100, Hash: "6866f0a8074a7473849fecc5db49fb95283aa15f6303853d71714a112e9407c6"}, *verified.Journal)
	draw := drawLine{Number: 7, At: opening, Level: `<"金\>`, Count: 1, Outcome: win, Prize: "pen", Void: true}
	require.Equal(t, `{"type":"draw","number":7,"id":"00000000-0000-0000-0000-000000000000","at":"2027-03-01T09:00:00.000Z",`+ //nolint:testifylint // the bytes matter
		`"player":"000000000000000000000000","level":"\u003c\"金\\\u003e","count":1,"outcome":"win","prize":"pen","void":true}`, string(draw.appendTo(nil)))
}

func TestForgeryIsFoundEvenWithANewChain(t *testing.T) {
	t.Parallel()
	redis := newRedis(t)
	for name, definition := range map[string]string{"weighted": weighted, "moments": moments} {
		honest := linesOf(honestProof(t, redis, definition, 1500, 10))
		with := func(text string) int {
			return 1000 + slices.IndexFunc(honest[1000:], func(line string) bool { return strings.Contains(line, text) })
		}
		won, lost := with(`"prize":"pen"`), with(`"lose"`)
		edit := func(at int, from, to string) []string {
			return slices.Replace(slices.Clone(honest), at, at+1, strings.Replace(honest[at], from, to, 1))
		}
		named := func(at int) string {
			return fmt.Sprintf(`^line %d: draw %d \(.{36}\) does not follow`, at+1, at+1-firstDrawAt)
		}
		seed, other := lottery.Seed{1}, lottery.Seed{2}
		reseeded := edit(campaignAt, fmt.Sprintf(`%x","seed_hash":"%s`, seed[:], seed.Hash()), fmt.Sprintf(`%x","seed_hash":"%s`, other[:], other.Hash()))

		for forgery, c := range map[string]struct {
			lines []string
			want  string
		}{
			"a loss made a win":  {edit(lost, `"lose"`, `"win","prize":"car"`), named(lost)},
			"a win made a loss":  {edit(won, `"win","prize":"pen"`, `"lose"`), named(won)},
			"a win of no prize":  {edit(lost, `"lose"`, `"win"`), named(lost)},
			"another prize":      {edit(won, `"pen"`, `"car"`), named(won)},
			"a win dropped":      {slices.Delete(slices.Clone(honest), won, won+1), "does not follow|stands where"},
			"another seed":       {reseeded, "does not follow"},
			"a limit passed":     {edit(createAt, `"max_draws":10`, `"max_draws":2`), named(firstDrawAt+2) + ".*draw_limit"},
			"a request cut off":  {edit(firstDrawAt, `"count":1`, `"count":2`), named(firstDrawAt) + ".*made 2 draws"},
			"a stock made small": {edit(createAt, `"prize":"pen","total":`, `"prize":"pen","total":1,"carried":`), "does not follow"},
		} {
			t.Run(name+"/"+forgery, func(t *testing.T) {
				for _, text := range []string{strings.Join(c.lines, "\n"), resealed(c.lines)} {
					_, err := Verify(t.Context(), redis, strings.NewReader(text))
					require.Equal(t, lottery.Invalid, lottery.CodeOf(err), err)
					require.Regexp(t, c.want, err.Error())
				}
			})
		}
	}
}

func TestOnlyThePublishedHashShowsADroppedLossInMoments(t *testing.T) {
	t.Parallel()
	redis := newRedis(t)
	honest := honestProof(t, redis, moments, 200, 1)
	original, err := Verify(t.Context(), redis, strings.NewReader(honest))
	require.NoError(t, err)
	published := Published{SeedHash: original.SeedHash, JournalHash: original.Journal.Hash}
	require.NoError(t, original.Check(published))

	forged, err := Verify(t.Context(), redis, strings.NewReader(resealed(slices.Delete(linesOf(honest), firstDrawAt, firstDrawAt+1))))

	require.NoError(t, err)
	require.ErrorContains(t, forged.Check(published), "journal: the file's hash")
	require.ErrorContains(t, forged.Check(Published{SeedHash: lottery.Seed{2}.Hash()}), "seed: the file's hash")
}

func TestFaultyFilesGetClearErrors(t *testing.T) {
	t.Parallel()
	redis := newRedis(t)
	text := honestProof(t, redis, moments, 10, 1)
	honest := linesOf(text)
	swap := func(from, to string) string { return resealed(linesOf(strings.Replace(text, from, to, 1))) }
	insert := func(at int, line string) string { return resealed(slices.Insert(slices.Clone(honest), at, line)) }

	for want, file := range map[string]string{
		"line 1: the file stops before its seal":   "",
		"line 1: this is not a proof":              "\x1f\x8b\x08 binary",
		"line 15: the file stops before its seal":  strings.Join(honest[:len(honest)-1], "\n"),
		"nothing may follow the seal":              text + text,
		"the file was changed":                     strings.Replace(text, `"level":""`, `"level":"x"`, 1),
		"over 32 MiB":                              strings.Repeat("[", MaxLineBytes+1),
		"reads format 1":                           swap(`"format":1`, `"format":2`),
		"the rules are of version 9":               swap(`"rules","version":1`, `"rules","version":9`),
		"the seed is not the one behind seed_hash": swap(`"seed":"01`, `"seed":"02`),
		"is not written as tombola writes a draw":  swap(`"outcome":"lose"`, `"outcome":"win","outcome":"lose"`),
		"belongs to no request":                    swap(`"count":1`, `"count":0`),
		"is timed before the line above it":        swap(`09:06:00.000Z`, `09:01:00.000Z`),
		"comes after the campaign's end":           insert(len(honest)-1, honest[firstDrawAt]),
		"comes before the version of the rules":    insert(rulesAt, honest[firstDrawAt]),
		"does not follow: the rules refuse it":     insert(createAt, honest[firstDrawAt]),
		"stops before the campaign's end":          resealed(slices.Delete(slices.Clone(honest), len(honest)-2, len(honest)-1)),
		"not one that tombola makes: mode":         swap(`"moments"`, `"dice"`),
		"a stock that no campaign can have":        swap(`"prize":"pen","total":30`, `"prize":"pen","total":9000000000000`),
		"impossible prize or count":                swap(`"prize":"pen","total":30`, `"prize":"pen","total":-1`),
		"moments do not match its units":           swap(`"name":"pen","total":30`, `"name":"pen","listed":true`),
		"the moments are out of order":             insert(rulesAt, `{"type":"moments","prize":"pen","moments":[1803891600001,1803891600000]}`),
		"the grant does not follow": resealed(slices.Insert(slices.Clone(honest), firstDrawAt, slices.Repeat([]string{
			`{"type":"grant","at":"2027-03-01T09:00:00Z","player":"000000000000000000000000","reference":"000000000000000000000000","draws":0}`,
		}, 2)...)),
		"the draws up to number 4 follow, but no later one can be rerun: the operator's database lost 7 draws": insert(firstDrawAt+4,
			`{"type":"settlement","at":"2027-03-01T09:10:00Z","lost_draws":7,"lost_changes":0}`),
	} {
		t.Run(want, func(t *testing.T) {
			_, err := Verify(t.Context(), redis, strings.NewReader(file))

			require.ErrorContains(t, err, want)
			require.Equal(t, lottery.Invalid, lottery.CodeOf(err))
		})
	}
}

// FuzzParse holds that any line is refused, or is JSON that says what was read from it.
func FuzzParse(f *testing.F) {
	f.Add((&drawLine{Number: 7, At: opening, Level: "gold", Count: 1, Outcome: win, Prize: "pen"}).appendTo(nil))
	f.Add([]byte(`{"type":"change","definition":` + weighted + `}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		value, err := parse(text)
		if err != nil {
			return
		}
		var plain struct{ Level, Outcome, Prize string }
		require.NoError(t, json.Unmarshal(text, &plain))
		if draw, ok := value.(*drawLine); ok {
			require.Equal(t, []string{plain.Level, plain.Outcome, plain.Prize}, []string{draw.Level, draw.Outcome, draw.Prize})
		}
	})
}

// FuzzVerify holds that any file is either verified or refused with a reason.
func FuzzVerify(f *testing.F) {
	redis := newRedis(f)
	f.Add(honestProof(f, redis, weighted, 4, 2))
	f.Add(honestProof(f, redis, moments, 4, 1))
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := Verify(t.Context(), redis, strings.NewReader(resealed(linesOf(text)))); err != nil {
			require.Equal(t, lottery.Invalid, lottery.CodeOf(err), err)
		}
	})
}

func BenchmarkVerify(b *testing.B) {
	const draws = 500_000
	redis := newRedis(b)
	for name, definition := range map[string]string{"weighted": weighted, "moments": moments} {
		for _, perEntry := range []int{100, 1} {
			b.Run(fmt.Sprintf("%s/%d_per_entry", name, perEntry), func(b *testing.B) {
				text := honestProof(b, redis, definition, draws, perEntry)
				for b.Loop() {
					_, err := Verify(b.Context(), redis, strings.NewReader(text))
					require.NoError(b, err)
				}
				b.ReportMetric(float64(b.N*draws)/b.Elapsed().Seconds(), "draws/s")
			})
		}
	}
}
