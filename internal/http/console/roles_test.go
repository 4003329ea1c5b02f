package console_test

import (
	"html"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
)

var (
	links   = regexp.MustCompile(`href="/console([^"]*)"`)
	targets = regexp.MustCompile(`action="/console[^"]*/([a-z-]+)"`)
)

// crawl follows every link from the first page, and returns the text of all that it reaches.
func (v *visitor) crawl() string {
	var text strings.Builder
	reached := []string{""}
	for next := 0; next < len(reached); next++ {
		page := v.get(reached[next])
		require.Equal(v.t, http.StatusOK, page.status, reached[next])
		text.WriteString(page.text)
		for _, link := range links.FindAllStringSubmatch(page.text, -1) {
			if address := html.UnescapeString(link[1]); !strings.Contains(address, "lang=") && !slices.Contains(reached, address) {
				reached = append(reached, address)
			}
		}
	}
	return text.String()
}

func TestEachRoleIsOfferedOnlyWhatItMayDo(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	campaign := app.Campaign("{mode: first_come, levels: [{level: default, max_draws: 1}], prizes: [{id: a, total: 5, shared_code: SPIN10, claim: [address]}]}")
	award := campaign.Draw("annabel").Get("award.id").Str
	campaign.Admin(http.MethodPut, "/awards/"+award+"/details", `{"details": {"address": "1 High Street"}}`).Expect(http.StatusOK)
	raffle := app.Campaign("{mode: raffle, levels: [{level: default, max_draws: 1}], prizes: [{id: a, total: 1}]}")
	raffle.Draw("annabel").Expect(http.StatusOK)

	for key, may := range map[string]struct{ see, send []string }{
		apptest.ViewerKey:     {},
		apptest.FulfilmentKey: {[]string{"annabel", "High Street"}, []string{"fulfil"}},
		apptest.SupportKey:    {[]string{"annabel", "High Street", "SPIN10"}, nil},
		apptest.BackendKey:    {[]string{"annabel", "High Street", "SPIN10"}, []string{"details", "fulfil", "void"}},
	} {
		text := signIn(t, app, key).crawl()

		for _, secret := range []string{"annabel", "High Street", "SPIN10"} {
			require.Equal(t, slices.Contains(may.see, secret), strings.Contains(text, secret), "%s and %s", key, secret)
		}
		var offered []string
		for _, target := range targets.FindAllStringSubmatch(text, -1) {
			if !slices.Contains([]string{"sign-out", "awards", "players", "look-ups"}, target[1]) { // These change nothing.
				offered = append(offered, target[1])
			}
		}
		require.Equal(t, may.send, slices.Compact(slices.Sorted(slices.Values(offered))), key)
	}
	require.Contains(t, signIn(t, app, apptest.AdminKey).crawl(), "Close the entries")
}
