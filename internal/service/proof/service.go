package proof

import (
	"context"
	"errors"
	"io"
	"maps"
	"strconv"
	"time"

	"golang.org/x/sync/singleflight"

	"tombola/internal/service/admin"
	"tombola/lottery"
	"tombola/store/ledger"
)

const (
	// A campaign of up to smallCampaign entries, draws and listed moments is sealed
	// for its first reader, who waits at most readerPatience. Others wait for the job.
	smallCampaign  = 50_000
	readerPatience = 2 * time.Second

	sealsPerRun = 20
	// sealLease only saves work: every process would arrive at the same seal.
	sealLease = 5 * time.Minute
)

// Service publishes campaigns' commitments and proofs.
type Service struct {
	ledger  *ledger.Ledger
	admin   *admin.Service
	readers singleflight.Group
}

// NewService returns a service on the ledger.
func NewService(ledger *ledger.Ledger, admin *admin.Service) *Service {
	return &Service{ledger: ledger, admin: admin}
}

// Commitment is what anybody may know, to hold a campaign's proof against.
type Commitment struct {
	SeedHash     string            `json:"seed_hash" doc:"The SHA-256 of the seed."`
	ListedHashes map[string]string `json:"listed_hashes,omitempty" doc:"The hash of each listed prize's moments."`
	Seed         *lottery.Seed     `json:"seed,omitempty" doc:"Only after the end, and in a raffle after the last pick."`
	Journal      *lottery.Seal     `json:"journal,omitempty" doc:"Only after the end; for a large campaign, a little later."`
}

// Commitments returns the campaigns' commitments as they are stored, by row.
func (s *Service) Commitments(ctx context.Context, campaigns ...*lottery.Campaign) (map[int64]Commitment, error) {
	var ended []int64
	for _, campaign := range campaigns {
		if campaign.Phase.IsFinal(campaign.Definition) {
			ended = append(ended, campaign.Row)
		}
	}
	seals, err := s.ledger.Seals(ctx, ended...)
	if err != nil {
		return nil, err
	}
	commitments := make(map[int64]Commitment, len(campaigns))
	for _, campaign := range campaigns {
		commitment := Commitment{SeedHash: campaign.Seed.Hash()}
		if campaign.Phase.IsFinal(campaign.Definition) {
			commitment.Seed, commitment.Journal = &campaign.Seed, seals[campaign.Row]
		}
		if commitment.ListedHashes, err = s.listedHashes(ctx, campaign); err != nil {
			return nil, err
		}
		commitments[campaign.Row] = commitment
	}
	return commitments, nil
}

func (s *Service) listedHashes(ctx context.Context, campaign *lottery.Campaign) (map[string]string, error) {
	if !campaign.Definition.HasListedPrizes() {
		return nil, nil
	}
	hashes, err := s.ledger.ListedHashes(ctx, campaign.Ref)
	maps.DeleteFunc(hashes, func(id, _ string) bool {
		prize, _ := campaign.Definition.Prize(id)
		return !prize.Listed
	})
	return hashes, err
}

// Commitment returns one campaign's commitment. If a small campaign has just
// ended, it does at once what the jobs would soon do.
func (s *Service) Commitment(ctx context.Context, campaign *lottery.Campaign) (Commitment, error) {
	stored, err := s.Commitments(ctx, campaign)
	commitment := stored[campaign.Row]
	if err != nil || commitment.Journal != nil || campaign.State(time.Now()) != lottery.StateEnded || sizeOf(campaign) > smallCampaign {
		return commitment, err
	}
	sealing := s.readers.DoChan(strconv.FormatInt(campaign.Row, 10), func() (any, error) {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), readerPatience)
		defer cancel()
		export, err := s.Export(ctx, campaign.Tenant, campaign.Name)
		if err != nil {
			return nil, err
		}
		return export.campaign, export.Write(ctx, io.Discard)
	})
	select {
	case sealed := <-sealing:
		if sealed.Err == nil { // the job reports a failure
			stored, err = s.Commitments(ctx, sealed.Val.(*lottery.Campaign))
			commitment = stored[campaign.Row]
		}
	case <-time.After(readerPatience):
	}
	return commitment, err
}

func sizeOf(campaign *lottery.Campaign) int64 {
	size := campaign.Seq + campaign.Draws
	if picks := campaign.Phase.Picks; picks != nil {
		size = campaign.Seq + picks.Tickets
	}
	for _, prize := range campaign.Definition.Prizes {
		if prize.Listed {
			size += campaign.Stock.Of(prize.ID).Total
		}
	}
	return size
}

// SealEnded chains the journals of campaigns that have ended, and stores their seals.
func (s *Service) SealEnded(ctx context.Context) error {
	unsealed, err := s.ledger.Unsealed(ctx, sealsPerRun)
	for _, ref := range unsealed {
		if failure := s.seal(ctx, ref); lottery.CodeOf(failure) != lottery.NotFound { // it was ended to be deleted
			err = errors.Join(err, failure)
		}
	}
	return err
}

func (s *Service) seal(ctx context.Context, ref lottery.Ref) error {
	export, err := s.Export(ctx, ref.Tenant, ref.Name)
	if err != nil {
		return err
	}
	if leased, err := s.ledger.LeaseSeal(ctx, ref, sealLease); err != nil || !leased {
		return err
	}
	return export.Write(ctx, io.Discard)
}
