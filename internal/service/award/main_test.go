package award_test

import (
	"fmt"
	"net/http"
	"testing"

	"tombola/internal/testing/apptest"
)

func TestMain(m *testing.M) { apptest.Main(m) }

const address = `{"details": {"name": "张伟", "address": "1 High St\nLeeds"}}`

// gifts defines a first_come campaign of one prize, which has the given fields.
func gifts(fields string) string {
	return fmt.Sprintf("{mode: first_come, levels: [{level: default, max_draws: unlimited}], prizes: [{id: gift, name: Gift, %s}]}", fields)
}

// won is an award, as reached through one process.
type won struct {
	*apptest.Campaign
	id, player string
}

func win(campaign *apptest.Campaign, player string) won {
	return won{campaign, campaign.Draw(player).Expect(http.StatusOK).Get("award.id").String(), player}
}

func (w won) claim(body string) apptest.Reply {
	return w.App.Call(http.MethodPost, w.Path()+"/awards/"+w.id+"/claim", w.App.Token(w.player, ""), body)
}

func (w won) step(verb, body string) apptest.Reply {
	return w.Admin(http.MethodPost, "/awards/"+w.id+"/"+verb, body)
}

func (w won) life() apptest.Reply {
	return w.Admin(http.MethodGet, "/awards/"+w.id, "").Expect(http.StatusOK)
}

func remaining(campaign *apptest.Campaign) int64 { return *campaign.Read().Stats.Prizes[0].Remaining }
