package admin

import (
	"context"

	"tombola/lottery"
)

// Save asks for a campaign to be created or changed.
type Save struct {
	Tenant     string
	Definition lottery.Definition
	Author     lottery.Author
	// IfVersion, unless nil, must accept the present version, which is 0 if there is no campaign.
	IfVersion func(version int64) bool
	// DryRun plans the change and makes none.
	DryRun bool
}

// Saved is the outcome of a [Save].
type Saved struct {
	// Campaign is at version 0 after a dry run of a creation.
	Campaign    *lottery.Campaign
	Created     bool
	Differences []lottery.Difference
}

// Save creates or changes a campaign. A definition that it already has changes nothing.
func (s *Service) Save(ctx context.Context, save Save) (Saved, error) {
	plan := func(ctx context.Context, current *lottery.Campaign) (*lottery.Change, error) {
		if save.IfVersion != nil && !save.IfVersion(current.Version) {
			return nil, lottery.Errorf(lottery.VersionConflict, "the campaign is at version %d, not the one you read; read it again", current.Version)
		}
		return s.planCheckedEdit(ctx, current, save.Definition)
	}

	var (
		campaign *lottery.Campaign
		change   *lottery.Change
		err      error
	)
	if !save.DryRun {
		campaign, change, err = s.createOrChange(ctx, save.Tenant, save.Definition.ID, save.Author, plan)
	} else if campaign, change, err = s.preview(ctx, save.Tenant, save.Definition.ID, plan); err == nil && change != nil {
		err = s.foresee(ctx, campaign, change)
	}
	if err != nil || change == nil {
		return Saved{Campaign: campaign}, err
	}
	return Saved{Campaign: campaign, Created: change.Action == lottery.ActionCreate, Differences: change.Differences}, nil
}

// preview plans against the campaign of that name, or against a blank one if there is none.
func (s *Service) preview(ctx context.Context, tenant, id string, plan Plan) (*lottery.Campaign, *lottery.Change, error) {
	campaign, err := s.ledger.Campaign(ctx, tenant, id)
	if lottery.CodeOf(err) == lottery.NotFound {
		campaign = &lottery.Campaign{}
	} else if err != nil {
		return nil, nil, err
	}
	change, err := plan(ctx, campaign)
	return campaign, change, err
}

// createOrChange is [Service.Apply] for a campaign that may have no row. It gets one only if the plan makes it.
func (s *Service) createOrChange(ctx context.Context, tenant, id string, author lottery.Author, plan Plan) (*lottery.Campaign, *lottery.Change, error) {
	campaign, change, err := s.preview(ctx, tenant, id, plan)
	if err != nil || change == nil {
		return campaign, nil, err
	}
	if campaign, err = s.ledger.Reserve(ctx, tenant, id); err != nil {
		return nil, nil, err
	}
	return s.Apply(ctx, campaign.Ref, author, plan)
}
