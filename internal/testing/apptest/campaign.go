package apptest

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"tombola/internal/http/api"
)

// Campaign is one of a tenant's campaigns, as reached through one process.
type Campaign struct {
	App *App
	ID  string
}

// FirstCome defines a campaign of one prize, "gift", with no limits.
func FirstCome(total int) string {
	return fmt.Sprintf("{mode: first_come, levels: [{level: default, max_draws: unlimited}], prizes: [{id: gift, name: Gift, total: %d}]}", total)
}

// In returns the present time plus the offset, quoted for a definition.
func In(offset time.Duration) string {
	return `"` + time.Now().Add(offset).UTC().Format("2006-01-02T15:04:05.000Z") + `"`
}

// Campaign creates a campaign from a definition in YAML.
func (a *App) Campaign(definition string) *Campaign {
	a.t.Helper()
	campaign := &Campaign{App: a, ID: strings.ToLower(rand.Text())}
	want := []int{http.StatusCreated}
	// A loaded machine can make the save time out. It may have taken effect even so, and its repeat is then a 200.
	Eventually(a.t, "the campaign to be saved", func() bool {
		reply := campaign.Save(definition)
		if reply.Status == http.StatusServiceUnavailable {
			a.t.Log("saving the campaign again:", reply.Body)
			want = []int{http.StatusCreated, http.StatusOK}
			return false
		}
		require.Contains(a.t, want, reply.Status, reply.Body)
		return true
	})
	return campaign
}

// Via returns the same campaign as reached through another process.
func (c *Campaign) Via(other *App) *Campaign { return &Campaign{App: other, ID: c.ID} }

// Save sends a definition in YAML as the JSON of a PUT.
func (c *Campaign) Save(definition string, headers ...string) Reply {
	var value any
	require.NoError(c.App.t, yaml.Unmarshal([]byte(definition), &value))
	body, err := json.Marshal(value)
	require.NoError(c.App.t, err)
	return c.Admin(http.MethodPut, "", string(body), headers...)
}

// Admin sends a request to a path under the campaign's admin route.
func (c *Campaign) Admin(method, path, body string, headers ...string) Reply {
	return c.App.Admin(method, "/campaigns/"+c.ID+path, body, headers...)
}

// Path returns the path of the campaign's public route.
func (c *Campaign) Path() string { return "/v1/" + c.App.Tenant + "/campaigns/" + c.ID }

// Draw draws once for a player of the default level.
func (c *Campaign) Draw(player string) Reply { return c.DrawKeyed(player, "") }

// DrawKeyed draws once with an idempotency key.
func (c *Campaign) DrawKeyed(player, key string) Reply {
	return c.DrawWith(c.App.Token(player, ""), key, "")
}

// DrawWith draws with a token, a key and a body, of which the last two may be empty.
func (c *Campaign) DrawWith(token, key, body string) Reply {
	return c.App.Call(http.MethodPost, c.Path()+"/draws", token, body, "Idempotency-Key", key)
}

// TestToken returns the token of a draft's test link, asked for with a body that may be empty.
func (c *Campaign) TestToken(body string) string {
	c.App.t.Helper()
	return c.Admin(http.MethodPost, "/test-link", body).Expect(http.StatusOK).Get("token").Str
}

// Me reads a player's standing.
func (c *Campaign) Me(player string) Reply {
	return c.App.Call(http.MethodGet, c.Path()+"/me", c.App.Token(player, ""), "")
}

// Read returns the campaign as an admin sees it.
func (c *Campaign) Read() (campaign api.Campaign) {
	c.App.t.Helper()
	c.Admin(http.MethodGet, "", "").Into(&campaign)
	return campaign
}

// Cache returns what Redis holds of the campaign.
func (c *Campaign) Cache() (cache api.Cache) {
	c.App.t.Helper()
	c.Admin(http.MethodGet, "/cache", "").Into(&cache)
	return cache
}

// Awards returns all the campaign's awards.
func (c *Campaign) Awards() (awards []api.Award) {
	c.App.t.Helper()
	for after := new(""); after != nil; {
		var page api.Page[api.Award]
		c.Admin(http.MethodGet, "/awards?limit=1000&after="+*after, "").Into(&page)
		awards, after = append(awards, page.Items...), page.Next
	}
	return awards
}

// Player names the nth player of a crowd.
func Player(n int) string { return fmt.Sprint("player-", n) }

// AtOnce sends n requests, 64 at a time, and returns the replies by their number.
func AtOnce(n int, send func(n int) Reply) Replies {
	var (
		replies = make(Replies, n)
		next    atomic.Int64
		senders sync.WaitGroup
		start   = make(chan struct{})
	)
	for range min(n, 64) {
		senders.Go(func() {
			<-start
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				replies[i] = send(i)
			}
		})
	}
	close(start)
	senders.Wait()
	return replies
}
