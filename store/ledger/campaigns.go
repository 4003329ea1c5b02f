package ledger

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"tombola/lottery"
	"tombola/store/ledger/internal/db"
)

// Reserve returns the campaign of that name, first giving it a row, a seed and
// a secret if it has none. Until its first change commits it is at version 0,
// and nothing else finds it.
func (l *Ledger) Reserve(ctx context.Context, tenant, id string) (*lottery.Campaign, error) {
	seed, secret := lottery.NewSeed(), lottery.NewSecret()
	if err := l.queries.InsertCampaign(ctx, tenant, id, seed[:], secret[:]); err != nil {
		return nil, failed(err)
	}
	return l.byName(ctx, tenant, id)
}

// Campaign returns the tenant's campaign of that name.
func (l *Ledger) Campaign(ctx context.Context, tenant, id string) (*lottery.Campaign, error) {
	if lottery.ValidID(id) {
		campaign, err := l.byName(ctx, tenant, id)
		if err != nil || campaign.Version > 0 {
			return campaign, err
		} else if campaign.Halted != "" {
			return nil, lottery.Errorf(lottery.Unavailable, "the campaign is halted: %s", campaign.Halted)
		}
	}
	return nil, lottery.Errorf(lottery.NotFound, "there is no such campaign")
}

func (l *Ledger) byName(ctx context.Context, tenant, id string) (*lottery.Campaign, error) {
	row, err := l.queries.CampaignByName(ctx, tenant, id)
	if err != nil {
		return nil, found(err, "campaign")
	}
	return campaignOf(row.Campaign, row.Change)
}

// Current returns the campaign as it stands now.
func (l *Ledger) Current(ctx context.Context, ref lottery.Ref) (*lottery.Campaign, error) {
	row, err := l.drawQueries.CampaignByRow(ctx, ref.Row, ref.Secret[:])
	if err != nil {
		return nil, found(err, "campaign")
	}
	return campaignOf(row.Campaign, row.Change)
}

// Campaigns returns up to limit of the tenant's campaigns whose ids sort after the given one.
func (l *Ledger) Campaigns(ctx context.Context, tenant, after string, limit int) ([]*lottery.Campaign, error) {
	return campaignsOf(l.queries.CampaignsOfTenant(ctx, tenant, after, int32(limit)))
}

// campaignRow is a campaign with its last change, whichever query read it.
type campaignRow = struct {
	Campaign db.Campaign
	Change   []byte
}

func campaignsOf[Row ~campaignRow](rows []Row, err error) ([]*lottery.Campaign, error) {
	if err != nil {
		return nil, failed(err)
	}
	campaigns := make([]*lottery.Campaign, len(rows))
	for i, row := range rows {
		if campaigns[i], err = campaignOf(campaignRow(row).Campaign, campaignRow(row).Change); err != nil {
			return nil, err
		}
	}
	return campaigns, nil
}

func campaignOf(row db.Campaign, lastChange []byte) (*lottery.Campaign, error) {
	campaign := &lottery.Campaign{
		Ref: lottery.Ref{Row: row.ID, Tenant: row.Tenant, ID: row.Name, Secret: lottery.Secret(row.Secret)},
		Head: lottery.Head{
			Position: lottery.Position{Epoch: row.Epoch, Seq: row.Seq, EntryID: row.EntryID},
			Halted:   row.Halted, StartsAt: row.StartsAt, EndedAt: orZero(row.EndedAt),
		},
		Seed: lottery.Seed(row.Seed), Version: row.Version, Draws: row.Draws, Clock: row.Clock,
	}
	if row.Version == 0 {
		return campaign, nil
	}
	var change lottery.Change
	if err := errors.Join(json.Unmarshal(lastChange, &change), json.Unmarshal([]byte(row.Stock), &campaign.Stock)); err != nil {
		return nil, fmt.Errorf("read campaign %s of %s: %w", row.Name, row.Tenant, err)
	}
	campaign.Definition, campaign.Phase = change.Definition, change.Phase
	return campaign, nil
}

// Head returns how far the ledger has got with the campaign.
func (l *Ledger) Head(ctx context.Context, ref lottery.Ref) (lottery.Head, error) {
	row, err := l.drawQueries.Head(ctx, ref.Row, ref.Secret[:])
	return lottery.Head{
		Position: lottery.Position{Epoch: row.Epoch, Seq: row.Seq, EntryID: row.EntryID},
		Halted:   row.Halted, Loading: row.Loading, StartsAt: row.StartsAt, EndedAt: orZero(row.EndedAt),
	}, found(err, "campaign")
}

// Expired returns the campaigns whose time has run out and that lack their final entry.
func (l *Ledger) Expired(ctx context.Context, now time.Time) ([]lottery.Ref, error) {
	rows, err := l.queries.ExpiredCampaigns(ctx, &now)
	refs := make([]lottery.Ref, len(rows))
	for i, row := range rows {
		refs[i] = lottery.Ref{Row: row.ID, Tenant: row.Tenant, ID: row.Name, Secret: lottery.Secret(row.Secret)}
	}
	return refs, failed(err)
}

// HalfDeleted returns the campaigns whose last change, made before that time, was to delete them.
func (l *Ledger) HalfDeleted(ctx context.Context, before time.Time) ([]*lottery.Campaign, error) {
	return campaignsOf(l.queries.HalfDeletedCampaigns(ctx, before))
}

// Delete removes a campaign that has had no draw, with its history.
func (l *Ledger) Delete(ctx context.Context, ref lottery.Ref) error {
	return failed(l.queries.DeleteCampaign(ctx, ref.Row))
}
