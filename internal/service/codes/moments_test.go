package codes_test

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
	"tombola/lottery"
	"tombola/store/ledger"
)

func listed(start, end, prize string) string {
	return fmt.Sprintf(`{mode: moments, time_zone: Asia/Shanghai, starts_at: %q, ends_at: %q, levels: [{level: default, max_draws: unlimited}], prizes: [%s]}`, start, end, prize)
}

const car = "{id: car, listed: true}"

func setMoments(campaign *apptest.Campaign, moments ...string) apptest.Reply {
	return upload(campaign, http.MethodPut, "/prizes/car/moments", moments...)
}

// everySecond returns n moments, a second apart.
func everySecond(from string, n int) []string {
	first, _ := time.Parse(time.RFC3339, from)
	moments := make([]string, n)
	for i := range moments {
		moments[i] = first.Add(time.Duration(i) * time.Second).Format(time.RFC3339)
	}
	return moments
}

func cachedMoments(campaign *apptest.Campaign) (moments []string) {
	for _, token := range campaign.Cache().Tokens {
		moments = append(moments, token.DueAt.UTC().Format(time.RFC3339))
	}
	return moments
}

func TestAListIsReplaceableUntilTheStartAndFixedAfter(t *testing.T) {
	t.Parallel()
	// Its start has passed, so it waits only for its imports.
	const prizes = car + ", {id: voucher, codes: true}"
	campaign := apptest.NewTenant(t).Campaign(listed("2020-01-01", "2100-12-31", prizes))
	setMoments(campaign, "2100-03-01 09:00", "2100-02-01 09:00").Expect(http.StatusOK)
	require.Equal(t, []string{"2100-02-01T01:00:00Z", "2100-03-01T01:00:00Z"}, cachedMoments(campaign))

	upload(campaign, http.MethodPut, "/prizes/car/moments?date_order=dmy", "01/05/2100 08:00", "01/05/2100 08:00").Expect(http.StatusOK)
	require.Equal(t, []string{"2100-05-01T00:00:00Z", "2100-05-01T00:00:00Z"}, cachedMoments(campaign))

	importCodes(campaign, "A-1").Expect(http.StatusOK)
	setMoments(campaign, "2100-06-01 09:00").Refused(http.StatusConflict, lottery.Conflict)
	for _, edited := range []string{"{id: voucher, codes: true}", "{id: car, total: 2}, {id: voucher, codes: true}", prizes + ", {id: bike, listed: true}"} {
		campaign.Save(listed("2020-01-01", "2100-12-31", edited)).Refused(http.StatusUnprocessableEntity, lottery.Invalid)
	}
	require.Subset(t, cachedMoments(campaign), []string{"2100-05-01T00:00:00Z"})
}

func TestListedMomentsStayInsideTheWindow(t *testing.T) {
	t.Parallel()
	campaign := apptest.NewTenant(t).Campaign(listed("2100-01-01", "2100-01-31", car))

	setMoments(campaign, "2099-12-31 23:59:59").Refused(http.StatusUnprocessableEntity, lottery.Invalid)
	setMoments(campaign, "2100-02-01 00:00:00").Refused(http.StatusUnprocessableEntity, lottery.Invalid)
	setMoments(campaign, "2100-01-01 00:00:00", "2100-01-31 00:00:00").Expect(http.StatusOK)

	require.Equal(t, "starts_at", campaign.Save(listed("2100-01-01 00:00:01", "2100-01-31", car)).Get("errors.0.field").String())
	require.Equal(t, "ends_at", campaign.Save(listed("2100-01-01", "2100-01-30", car)).Get("errors.0.field").String())
	campaign.Save(listed("2100-01-01", "2100-01-31 00:00:01", car)).Expect(http.StatusOK)
}

func TestTryingANarrowerWindowOnAListIsARecordedLook(t *testing.T) {
	t.Parallel()
	campaign := apptest.NewTenant(t).Campaign(listed("2100-01-01", "2100-01-31", car))
	dryRun := func(start, end string) apptest.Reply {
		return campaign.Admin(http.MethodPut, "?dry_run=true", fmt.Sprintf(`{"mode": "moments", "time_zone": "Asia/Shanghai",
			"starts_at": %q, "ends_at": %q, "levels": [{"level": "default", "max_draws": "unlimited"}], "prizes": [{"id": "car", "listed": true}]}`, start, end))
	}
	looks := func() string {
		return campaign.Admin(http.MethodGet, "/history", "").Get(`items.#(action=="look")#.author.name`).Raw
	}
	dryRun("2100-01-05", "2100-01-25").Expect(http.StatusOK)
	setMoments(campaign, "2100-01-10 00:00:00", "2100-01-20 00:00:00").Expect(http.StatusOK)
	dryRun("2099-01-01", "2101-01-31").Expect(http.StatusOK)
	require.JSONEq(t, `[]`, looks(), "neither answer depends on a list")

	dryRun("2100-01-05", "2100-01-31").Expect(http.StatusOK)
	dryRun("2100-01-15", "2100-01-31").Refused(http.StatusUnprocessableEntity, lottery.Invalid)
	dryRun("2100-01-01", "2100-01-15").Refused(http.StatusUnprocessableEntity, lottery.Invalid)
	campaign.Save(listed("2100-01-01", "2100-01-15", car)).Refused(http.StatusUnprocessableEntity, lottery.Invalid)
	campaign.Save(listed("2100-01-01", "2100-01-25", car)).Expect(http.StatusOK)

	require.JSONEq(t, `["ops", "ops", "ops", "ops", "ops"]`, looks())
}

func TestListedMomentsAreNeverSpreadAgain(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	campaign := app.Campaign(listed("2020-01-01", "2100-12-31", car))
	due, later := everySecond("2021-01-01T00:00:00Z", 1030), everySecond("2100-01-01T00:00:00Z", 5000)
	setMoments(campaign, slices.Concat(later, due)...).Expect(http.StatusOK)
	require.Equal(t, map[string]int{"win": 1030, "lose": 10}, drawAtOnce(campaign, 1040).Outcomes())

	campaign.Save(listed("2020-01-01", "2150-12-31", car)).Expect(http.StatusOK)
	require.Equal(t, later[:1000], cachedMoments(campaign))

	campaign.Admin(http.MethodPost, "/pause", "").Expect(http.StatusOK)
	campaign.Admin(http.MethodPost, "/resume", "").Expect(http.StatusOK)
	app.Redis("FLUSHALL")
	require.Equal(t, "lose", campaign.Draw("ann").Outcome())
	require.Equal(t, later[:1000], cachedMoments(campaign))
}

func TestSeveralListsAreReadAndCountedTogether(t *testing.T) {
	t.Parallel()
	app, random := apptest.Start(t), rand.New(rand.NewPCG(1, 2))
	campaign := app.Campaign(listed("2099-01-01", "2100-12-31", "{id: p0, listed: true}, {id: p1, listed: true}, {id: p2, listed: true}, {id: p3, listed: true}"))
	const first, seconds = 4102444800000, 40 // so few that equal moments cross the ends of pages
	lists := map[string][]int64{"p3": nil}
	for prize, size := range []int{1, 1024, 3000} {
		id, lines := fmt.Sprint("p", prize), make([]string, size)
		for i := range lines {
			moment := first + 1000*random.Int64N(seconds)
			lists[id], lines[i] = append(lists[id], moment), time.UnixMilli(moment).UTC().Format(time.RFC3339)
		}
		slices.Sort(lists[id])
		upload(campaign, http.MethodPut, "/prizes/"+id+"/moments", lines...).Expect(http.StatusOK)
	}
	opened := app.Stores()
	stored, err := opened.Ledger.Campaign(t.Context(), "shop", campaign.ID)
	require.NoError(t, err)

	var (
		spans []ledger.ListSpan
		want  [][]int64
	)
	places := []int64{0, 1, 512, 1023, 1024, 1025, 2048, 2999, 3000, 5000}
	for range 300 {
		span := ledger.ListSpan{Prize: fmt.Sprint("p", random.IntN(len(lists))), First: places[random.IntN(len(places))], Count: places[random.IntN(len(places))]}
		list, size := lists[span.Prize], int64(len(lists[span.Prize]))
		spans, want = append(spans, span), append(want, append([]int64(nil), list[min(span.First, size):min(span.First+span.Count, size)]...))
	}
	moments, err := opened.Ledger.ListedMoments(t.Context(), stored.Ref, spans...)
	require.NoError(t, err)
	require.Equal(t, want, moments)

	for ms := int64(first - 500); ms <= first+1000*seconds; ms += 500 {
		due, err := opened.Ledger.ListedDueBy(t.Context(), stored.Ref, ms)
		require.NoError(t, err)
		for prize, list := range lists {
			count, _ := slices.BinarySearch(list, ms+1)
			require.EqualValues(t, count, due[prize], "%s by %d", prize, ms)
		}
	}
}

func TestEachPrizeIsCachedWithItsOwnMoments(t *testing.T) {
	t.Parallel()
	campaign := apptest.NewTenant(t).Campaign(listed("2020-01-01", "2100-12-31", "{id: bike, listed: true}, {id: pen, total: 1}, "+car))
	want := map[string][]string{"bike": everySecond("2100-01-01T00:00:00Z", 600), "car": everySecond("2100-02-01T00:00:00Z", 2)}
	for prize, moments := range want {
		upload(campaign, http.MethodPut, "/prizes/"+prize+"/moments", moments...).Expect(http.StatusOK)
	}

	cached := map[string][]string{}
	for _, token := range campaign.Cache().Tokens {
		cached[token.Prize] = append(cached[token.Prize], token.DueAt.UTC().Format(time.RFC3339))
	}

	require.Len(t, cached["pen"], 1)
	require.Equal(t, want["bike"], cached["bike"])
	require.Equal(t, want["car"], cached["car"])
}

func TestTheLedgerCountsAndCommitsToTheList(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	campaign := app.Campaign(listed("2099-01-01", "2100-12-31", car))
	const first = 4102444800000 // 2100-01-01T00:00:00Z
	reply := setMoments(campaign, everySecond("2100-01-01T00:00:00Z", 3000)...).Expect(http.StatusOK)
	books, err := ledger.Open(t.Context(), app.PostgresURL)
	require.NoError(t, err)
	defer books.Close()
	stored, err := books.Campaign(t.Context(), "shop", campaign.ID)
	require.NoError(t, err)

	for ms, want := range map[int64]int64{first - 1: 0, first: 1, first + 1023_999: 1024, first + 1024_000: 1025, first + 9999_000: 3000} {
		due, err := books.ListedDueBy(t.Context(), stored.Ref, ms)
		require.NoError(t, err)
		require.Equal(t, want, due["car"])
	}
	text := stored.Seed[:]
	for i := range 3000 {
		text = fmt.Appendln(text, first+1000*i)
	}
	hashes, err := books.ListedHashes(t.Context(), stored.Ref)
	require.NoError(t, err)
	require.Equal(t, map[string]string{"car": fmt.Sprintf("%x", sha256.Sum256(text))}, hashes)
	require.Equal(t, hashes["car"], reply.Get("hash").String())
}
