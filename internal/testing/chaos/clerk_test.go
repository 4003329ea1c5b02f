package chaos

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
)

// clerk is the staff of one campaign.
type clerk struct {
	client
	campaign *record
	// shift is cancelled when the run's load stops.
	shift context.Context
	// serial is a counter that makes titles, references and codes unique.
	serial int
}

// open creates the campaign, and gives it what it needs to start.
func (c *clerk) open() {
	first := c.definition("first", nil)
	created := insist(c.t, func() apptest.Reply { return c.reach(c.campaign).Save(first) })
	require.Contains(c.t, []int{http.StatusCreated, http.StatusOK}, created.Status, created.Body) // a repeat finds it made
	if created.Get("definition.prizes.#(codes==true)").Exists() {
		c.importVouchers()
	}
	if created.Get("definition.entry_codes").Bool() {
		c.importEntryCodes()
	}
}

func (c *clerk) work() {
	for c.shift.Err() == nil {
		pick(c.random, c.campaign.chores...)(c)
		time.Sleep(time.Duration(c.random.IntN(600)) * time.Millisecond)
	}
}

func (c *clerk) name(kind string) string {
	c.serial++
	return fmt.Sprintf("%s-%s-%d", c.campaign.id, kind, c.serial)
}

// order repeats a request under the admin routes until it is decided, and reports whether it was carried out.
func (c *clerk) order(method, path, body string) (apptest.Reply, bool) {
	for {
		reply := c.reach(c.campaign).App.Admin(method, path, body)
		if decides(reply.Status) {
			return reply, c.expect(reply, path, http.StatusOK, http.StatusNoContent)
		} else if c.shift.Err() != nil {
			return reply, false
		}
		time.Sleep(backOff)
	}
}

// expect reports whether the reply has one of the statuses, and notes it if not.
func (c *clerk) expect(reply apptest.Reply, to string, statuses ...int) bool {
	expected := slices.Contains(statuses, reply.Status)
	if !expected {
		c.campaign.surprises = append(c.campaign.surprises, to+": "+reply.Body)
	}
	return expected
}

func (c *clerk) post(path, body string) (apptest.Reply, bool) {
	return c.order(http.MethodPost, "/campaigns/"+c.campaign.id+path, body)
}

func (c *clerk) definition(title string, awarded map[string]int64) string {
	return fmt.Sprintf("{title: %s, %s}", title, c.campaign.rules(edit{c.random, awarded}))
}

func (c *clerk) note(made change) {
	c.campaign.changes = append(c.campaign.changes, made)
	c.campaign.version.Store(max(c.campaign.version.Load(), made.version))
}

// edit saves a new definition. It never retries, so that the checker can insist that a refused edit changed nothing.
func (c *clerk) edit() {
	current, ok := c.order(http.MethodGet, "/campaigns/"+c.campaign.id, "")
	if !ok {
		return
	}
	awarded := map[string]int64{}
	for _, prize := range current.Get("stats.prizes").Array() {
		awarded[prize.Get("id").String()] = prize.Get("awarded").Int()
	}
	title := c.name("edit")
	if reply := c.reach(c.campaign).Save(c.definition(title, awarded)); !unknown(reply.Status, reply.Code()) {
		c.expect(reply, title, http.StatusOK, http.StatusConflict, http.StatusServiceUnavailable)
		c.note(change{version: reply.Get("version").Int(), title: title})
	}
}

func (c *clerk) pause() {
	for _, step := range []string{"/pause", "/resume"} {
		if reply, ok := c.post(step, ""); ok {
			c.note(change{version: reply.Get("version").Int(), paused: step == "/pause"})
		}
	}
}

func (c *clerk) importVouchers() {
	var codes strings.Builder
	for range 50 {
		fmt.Fprintln(&codes, c.name("voucher"))
	}
	c.upload("/prizes/voucher/codes", codes.String())
}

func (c *clerk) importEntryCodes() {
	var codes strings.Builder
	imported, wanted := c.campaign.entryCodes.Load(), c.campaign.visits.Load()+2000
	for n := imported; n < wanted; n++ {
		fmt.Fprintln(&codes, entryCode(n))
	}
	if imported < wanted && c.upload("/entry-codes", codes.String()) {
		c.campaign.entryCodes.Store(wanted)
	}
}

// upload imports a file. It gives up if an import whose process died is still in the way.
func (c *clerk) upload(path, codes string) bool {
	reply := c.reach(c.campaign).Admin(http.MethodPost, path, codes, "Content-Type", "text/plain")
	c.expect(reply, path, 0, http.StatusOK, http.StatusConflict, http.StatusServiceUnavailable)
	return reply.Status == http.StatusOK
}

func (c *clerk) void() {
	if award := c.campaign.lastMug.Load(); award != nil {
		if _, ok := c.post("/awards/"+award.String()+"/void", `{"reason": "fraud", "restock": true}`); ok {
			c.campaign.voids = append(c.campaign.voids, *award)
		}
	}
}

func (c *clerk) grant() {
	player, level := c.somePlayer(c.campaign)
	given := grant{reference: c.name("grant")}
	which := fmt.Sprintf(`"player": %q, "reference": %q`, player, given.reference)
	if _, ok := c.post("/grants", `{"draws": 5, `+which+`}`); !ok {
		return
	}
	for range c.random.IntN(8) {
		c.draw(c.campaign, player, level)
	}
	if c.random.IntN(2) == 0 {
		var reply apptest.Reply
		reply, given.takenBack = c.post("/grants/take-back", "{"+which+"}")
		given.taken = reply.Get("draws").Int()
	}
	c.campaign.grants = append(c.campaign.grants, given)
}

// block has a player try to draw while blocked, and afterwards.
func (c *clerk) block() {
	player := c.name("cheat")
	if _, ok := c.order(http.MethodPost, "/blocks", fmt.Sprintf(`{"player": %q}`, player)); !ok {
		return
	}
	from := time.Now()
	for range 5 {
		c.draw(c.campaign, player, "")
		time.Sleep(2 * backOff)
	}
	c.campaign.blocks = append(c.campaign.blocks, block{player, from, time.Now()})
	c.order(http.MethodDelete, "/blocks?player="+player, "")
	c.draw(c.campaign, player, "")
}
