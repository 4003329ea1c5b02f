// Package admin changes campaigns. Every change, from the API, the config file or
// the clock, is planned against one version and made by one script, through the journal.
package admin

import (
	"context"
	"sync"
	"time"

	"tombola/internal/service/gate"
	"tombola/lottery"
	"tombola/preheat"
	"tombola/store/cache"
	"tombola/store/journal"
	"tombola/store/ledger"
)

// Service reads and changes campaigns.
type Service struct {
	cache  *cache.Cache
	ledger *ledger.Ledger
	runner *journal.Runner
	keeper *preheat.Keeper
	// messages holds those of the player's page that a definition may replace.
	messages lottery.Wording
	// locks holds a lock per campaign's row. It only saves this process's changes
	// from planning against each other in vain; the script decides who was first.
	locks   sync.Map
	changed func(lottery.Ref)
	// entrantHolds leaves other tenants one of the few connections on which an edit can wait for an import.
	entrantHolds *gate.Gate
}

// NewService returns a service on the given stores.
func NewService(cache *cache.Cache, ledger *ledger.Ledger, runner *journal.Runner, keeper *preheat.Keeper, messages lottery.Wording) *Service {
	return &Service{
		cache: cache, ledger: ledger, runner: runner, keeper: keeper, messages: messages,
		changed: func(lottery.Ref) {}, entrantHolds: gate.NewWaiting(1, gate.Forever),
	}
}

// WatchChanges has changed called after each change that this process makes or may have made,
// before its author is answered. It must be called before the service is used.
func (s *Service) WatchChanges(changed func(lottery.Ref)) { s.changed = changed }

// Campaign returns the tenant's campaign as the ledger has it.
func (s *Service) Campaign(ctx context.Context, tenant, id string) (*lottery.Campaign, error) {
	return s.ledger.Campaign(ctx, tenant, id)
}

// PublicCampaign is [Service.Campaign] for the public, to whom a draft does not exist.
func (s *Service) PublicCampaign(ctx context.Context, tenant, id string) (*lottery.Campaign, error) {
	return s.ledger.PublicCampaign(ctx, tenant, id)
}

// Campaigns returns up to limit of the tenant's campaigns whose ids sort after the given one.
func (s *Service) Campaigns(ctx context.Context, tenant, after string, limit int) ([]*lottery.Campaign, error) {
	return s.ledger.Campaigns(ctx, tenant, after, limit)
}

// StartedCampaigns is [Service.Campaigns] for the public, who are not told of campaigns to come.
func (s *Service) StartedCampaigns(ctx context.Context, tenant, after string, limit int) ([]*lottery.Campaign, error) {
	return s.ledger.StartedCampaigns(ctx, tenant, after, time.Now(), limit)
}

// Event is one item of a campaign's history.
type Event = ledger.Event

// History returns up to limit of the campaign's changes, exports and looks at its
// schedule, the oldest first, starting after the event with that id.
func (s *Service) History(ctx context.Context, tenant, id string, after int64, limit int) ([]Event, error) {
	campaign, err := s.ledger.Campaign(ctx, tenant, id)
	if err != nil {
		return nil, err
	}
	return s.ledger.History(ctx, campaign.Ref, after, limit)
}
