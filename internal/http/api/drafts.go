package api

import (
	"cmp"
	"context"
	"crypto/rand"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/labstack/echo/v4"

	"tombola/internal/http/auth"
	"tombola/internal/http/play"
	"tombola/internal/http/public"
	"tombola/lottery"
)

// NewTestLink asks for a link that plays a draft.
type NewTestLink struct {
	Player  Text `json:"player,omitempty" doc:"Omitted: a new tester."`
	Level   Text `json:"level,omitempty" doc:"One of the draft's levels. Omitted: default."`
	Restart bool `json:"restart,omitempty" doc:"First throw away what every tester has drawn and won."`
}

// TestLink plays one draft, until that is launched or deleted.
type TestLink struct {
	Path      string    `json:"path" doc:"The player's page with the token, to follow this service's address."`
	Token     string    `json:"token" doc:"For the players' routes, also those that otherwise need none."`
	Player    string    `json:"player"`
	ExpiresAt time.Time `json:"expires_at"`
}

type launchRequest struct {
	InCampaign
	IfMatch string `header:"If-Match" doc:"The ETag that was read; the launch fails if the draft has changed since."`
}

func (s *server) routeDrafts() {
	routeJSON(s, operation(admins, "create-test-link", "POST /admin/campaigns/{id}/test-link", "Get a link that plays a draft"), maxBody, s.createTestLink)

	route(s, operation(admins, "launch-campaign", "POST /admin/campaigns/{id}/launch", "Launch a draft"),
		func(ctx context.Context, from *caller, in *launchRequest) (*campaignReply, error) {
			return from.campaignReplyOf(s.Admin.Launch(ctx, from.tenant, in.ID, versionMatcher(in.IfMatch), from.author))
		})
}

func (s *server) createTestLink(ctx context.Context, from *caller, in *InCampaign, wanted NewTestLink) (*reply[TestLink], error) {
	draft, err := s.Admin.Draft(ctx, from.tenant, in.ID)
	if err != nil {
		return nil, err
	}
	player := lottery.Player{ID: cmp.Or(string(wanted.Player), newTester()), Level: string(wanted.Level)}
	if err := checkLevel(draft.Definition, player.Level); err != nil {
		return nil, err
	}
	link := TestLink{Player: player.ID, ExpiresAt: time.Now().Add(lottery.TestLife).UTC().Truncate(time.Second)}
	if link.Token, err = auth.SignTest(draft.Ref, player, link.ExpiresAt); err == nil && wanted.Restart {
		err = s.Admin.RestartTest(ctx, draft.Ref)
	}
	link.Path = play.Path(draft.Tenant, draft.Name) + "?test=" + link.Token
	return &reply[TestLink]{link}, err
}

func newTester() string { return "tester-" + strings.ToLower(rand.Text()[:8]) }

// checkLevel refuses a level that would play as default, or not at all, since a slip in its name would test another.
func checkLevel(definition lottery.Definition, level string) error {
	var names []string
	for _, known := range definition.Levels {
		if lottery.FoldLevel(known.Level) == lottery.FoldLevel(cmp.Or(level, lottery.DefaultLevel)) {
			return nil
		}
		names = append(names, known.Level)
	}
	return lottery.Faulty(lottery.Invalid, lottery.NewFault("level", "not_listed", "must be one of the draft's levels: %s", strings.Join(names, ", ")))
}

// admitTester returns a test token's player, and points the request at the draft's test copy.
func (s *server) admitTester(c echo.Context, token string) (lottery.Player, error) {
	if !s.Directory.Has(c.Param("tenant")) {
		return lottery.Player{}, errNoTenant
	}
	player, tenant, err := s.Testers.Admit(c.Request().Context(), c.Param("tenant"), token)
	if err == nil {
		setTenant(c, tenant)
	}
	return player, err
}

// readForTester answers a public route from the draft's test copy, past every cache.
func readForTester[Out any](s *server, c echo.Context, key public.Key, read func(context.Context, public.Key) (Out, error)) error {
	if _, err := s.admitPlayer(c); err != nil {
		return err
	}
	key.Tenant = c.Param("tenant")
	out, err := read(c.Request().Context(), key)
	if err != nil {
		return err
	}
	c.Response().Header()[echo.HeaderCacheControl] = noStore
	return c.JSON(http.StatusOK, out)
}

func setTenant(c echo.Context, tenant string) {
	c.ParamValues()[slices.Index(c.ParamNames(), "tenant")] = tenant
}

// testSections lists what follows a campaign's path in the staff's routes that are about its
// players and not its definition. Ending is among them, so that a raffle's pick can be tried.
var testSections = []string{
	"awards", "award-counts", "draws", "grants", "standing", "activity", "daily", "end", "entrants", "raffle", "pick", "winners",
}

// takesTest reports whether a staff's route can be pointed at a draft's test copy.
func takesTest(method, path string) bool {
	rest, inCampaign := strings.CutPrefix(path, "/v1/{tenant}/admin/campaigns/{id}")
	sections := strings.FieldsFunc(rest, func(r rune) bool { return r == '/' || r == '.' })
	if len(sections) == 0 {
		return inCampaign && method == http.MethodGet
	}
	return inCampaign && slices.Contains(testSections, sections[0])
}

var testParameter = &huma.Param{
	Name: "test", In: "query", Schema: &huma.Schema{Type: huma.TypeBoolean},
	Description: "Act on what the testers of this draft play.",
}

// enterTest points a staff's request at the draft's test copy, if it asks for that.
func (s *server) enterTest(from *caller) error {
	c := from.echo
	if !c.QueryParams().Has(testParameter.Name) {
		return nil
	}
	if asked, err := strconv.ParseBool(c.QueryParam(testParameter.Name)); err != nil {
		return invalid(testParameter.Name, "must be true or false")
	} else if !asked {
		return nil
	}
	draft, err := s.Admin.Draft(c.Request().Context(), from.tenant, c.Param("id"))
	if err != nil {
		return err
	}
	from.tenant = draft.TestTenant()
	return s.Admin.PrepareTest(c.Request().Context(), draft)
}
