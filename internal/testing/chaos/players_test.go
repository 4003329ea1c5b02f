package chaos

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strconv"
	"time"

	"tombola/internal/http/api"
	"tombola/internal/testing/apptest"
)

const (
	// A campaign has playersAtOnce players at a time, each of whom leaves after about requestsPerOne requests.
	playersAtOnce  = 40
	requestsPerOne = 12
	// backOff keeps clients from spinning through an outage.
	backOff = 50 * time.Millisecond
)

// client sends requests to processes of its own choosing.
type client struct {
	*deployment
	random *rand.Rand
}

func (c *client) reach(campaign *record) *apptest.Campaign {
	return &apptest.Campaign{App: c.process(c.random.Int()), ID: campaign.id}
}

// somePlayer returns one of the campaign's present players.
func (c *client) somePlayer(campaign *record) (player, level string) {
	n := int(campaign.visits.Load())/requestsPerOne + c.random.IntN(playersAtOnce)
	if n%4 == 0 {
		level = "gold"
	}
	return apptest.Player(n), level
}

// visit makes one request, new or old.
func (c *client) visit(campaign *record) {
	if c.random.IntN(8) == 0 && c.repeat(campaign) {
		return
	}
	player, level := c.somePlayer(campaign)
	c.draw(campaign, player, level)
}

// draw makes a new request. Like a real client it tries again only when told
// that the outcome is unknown, and not always then.
func (c *client) draw(campaign *record, player, level string) {
	n := campaign.visits.Add(1)
	wish := &request{player: player, level: level, count: pick(c.random, campaign.counts...)}
	if c.random.IntN(10) > 0 {
		wish.key = strconv.FormatInt(n, 10)
	}
	if imported := campaign.entryCodes.Load(); imported > 0 {
		wish.entryCode = entryCode((n + c.random.Int64N(4)) % imported) // neighbours race for a code
	}
	campaign.mu.Lock()
	campaign.requests = append(campaign.requests, wish)
	campaign.mu.Unlock()

	for told := c.send(campaign, wish); unknown(told.status, told.code) && wish.key != "" && c.random.IntN(4) > 0; {
		told = c.send(campaign, wish)
	}
}

func entryCode(n int64) string { return fmt.Sprintf("PACK%08d", n) }

// repeat sends again a request that was answered with draws, long ago or just now.
func (c *client) repeat(campaign *record) bool {
	campaign.mu.Lock()
	recent := campaign.requests[max(0, len(campaign.requests)-pick(c.random, 20, 1000, 1<<30)):]
	var wish *request
	if len(recent) > 0 {
		wish = pick(c.random, recent...)
	}
	answered := wish != nil && wish.key != "" && len(wish.answers) > 0 && wish.answers[len(wish.answers)-1].draws != nil
	campaign.mu.Unlock()
	if answered {
		c.send(campaign, wish)
	}
	return answered
}

// resolveDoubts finds out what became of each request that is in doubt and has a key.
// It gives up at the first that stays in doubt, since a broken service may take seconds over each of thousands.
func (c *client) resolveDoubts(campaign *record) (all bool) {
	for _, wish := range campaign.requests {
		for tries := 0; wish.key != "" && wish.inDoubt(); tries++ {
			if tries == 10 {
				return false
			}
			c.send(campaign, wish)
		}
	}
	return true
}

func (c *client) send(campaign *record, wish *request) answer {
	body, _ := json.Marshal(api.DrawOptions{Count: &wish.count, EntryCode: api.Text(wish.entryCode)})
	token := apptest.Token(wish.player, wish.level)
	told := answer{version: campaign.version.Load(), sent: time.Now()}
	reply := c.reach(campaign).DrawWith(token, wish.key, string(body))
	told.received, told.status = time.Now(), reply.Status

	if reply.Status == http.StatusOK {
		told.draws = c.outcomes(campaign, reply)
	} else {
		told.code = reply.Code()
	}
	campaign.mu.Lock()
	wish.answers = append(wish.answers, told)
	campaign.mu.Unlock()

	if decides(reply.Status) {
		campaign.decided.Add(1)
	} else {
		time.Sleep(backOff)
	}
	return told
}

func (c *client) outcomes(campaign *record, reply apptest.Reply) (told []outcome) {
	var drawn api.DrawReply
	if err := json.Unmarshal([]byte(reply.Body), &drawn); err != nil {
		c.t.Errorf("read %s: %v", reply.Body, err)
	}
	if drawn.Draws == nil {
		drawn.Draws = []api.Outcome{drawn.Outcome}
	}
	for _, draw := range drawn.Draws {
		prize, award := cmp.Or(draw.Prize, &api.WonPrize{}), cmp.Or(draw.Award, &api.WonAward{})
		told = append(told, outcome{id: draw.ID, award: award.ID, prize: prize.ID, code: award.Code})
		if prize.ID == "mug" {
			campaign.lastMug.Store(&award.ID)
		}
	}
	if reply.Header.Get("Idempotent-Replayed") == "" {
		campaign.drawn.Add(int64(len(told)))
	}
	return told
}
