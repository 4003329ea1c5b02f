package ledger

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgtype"

	"tombola/lottery"
	"tombola/store/ledger/internal/db"
)

// ErrUnitTwice means that the ledger's last defence refused a second award of one unit.
var ErrUnitTwice = errors.New("a unit was already awarded")

// Run is entries of one campaign and epoch, each following the one before. None is a change.
type Run struct {
	Ref     lottery.Ref
	Entries []*lottery.Entry
	// Early is whether the entries before it may still be on their way, from other processes.
	Early bool
}

// AppendShared commits several runs together, and reports of each whether it was taken. It
// passes over one that is empty, whose campaign is locked, or that does not continue its head.
// If the only run is early, it first waits a few milliseconds for the entries before it.
func (l *Ledger) AppendShared(ctx context.Context, runs []Run) ([]bool, error) {
	// The statement knows a run only by its row, and would take a second one unchecked.
	sent, indexOf := make([]Run, 0, len(runs)), make(map[int64]int, len(runs))
	for i, run := range runs {
		if _, second := indexOf[run.Ref.Row]; !second && len(run.Entries) > 0 {
			sent, indexOf[run.Ref.Row] = append(sent, run), i
		}
	}
	taken := make([]bool, len(runs))
	if len(sent) == 0 {
		return taken, nil
	}
	rows, err := l.append(ctx, len(sent) == 1 && sent[0].Early, sent)
	for _, row := range rows {
		taken[indexOf[row]] = true
	}
	return taken, err
}

// Append commits one run, waiting for the campaign's lock, and reports whether it continued the head.
func (l *Ledger) Append(ctx context.Context, run Run) (bool, error) {
	var taken []int64
	err := l.whenUnlocked(ctx, run.Ref, run.Entries[0], func() (err error) {
		taken, err = l.append(ctx, true, []Run{run})
		return err
	})
	return len(taken) == 1, err
}

func (l *Ledger) append(ctx context.Context, waitForLock bool, runs []Run) ([]int64, error) {
	taken, err := db.New(l.drawPool.prepared()).AppendEntries(ctx, appendParams(waitForLock, runs))
	if refused, ok := errors.AsType[*pgconn.PgError](err); ok && refused.ConstraintName == "awards_unit_once" {
		return nil, fmt.Errorf("%w: %s", ErrUnitTwice, refused.Detail)
	} else if err != nil {
		return nil, failed(err)
	}
	return taken, nil
}

// appendParams lays the runs out as columns.
func appendParams(waitForLock bool, runs []Run) db.AppendEntriesParams {
	p := db.AppendEntriesParams{WaitForLock: waitForLock}
	for _, run := range runs {
		var (
			stock     lottery.Stocks
			newcomers int64
		)
		for _, entry := range run.Entries {
			addEntry(&p, run.Ref.Row, entry)
			newcomers += entry.Newcomers
			if entry.Stock != nil {
				stock = entry.Stock
			}
		}
		first, last := run.Entries[0], run.Entries[len(run.Entries)-1]
		p.HeadCampaign = append(p.HeadCampaign, run.Ref.Row)
		p.HeadEpoch = append(p.HeadEpoch, first.Epoch)
		p.HeadOldSeq = append(p.HeadOldSeq, first.Seq-1)
		p.HeadOldID = append(p.HeadOldID, first.Previous)
		p.HeadSeq = append(p.HeadSeq, last.Seq)
		p.HeadID = append(p.HeadID, last.EntryID)
		p.HeadClock = append(p.HeadClock, last.At)
		p.HeadDraws = append(p.HeadDraws, last.Draws)
		p.HeadNewcomers = append(p.HeadNewcomers, newcomers)
		p.HeadStock = append(p.HeadStock, jsonOrEmpty(stock))
	}
	return p
}

func addEntry(p *db.AppendEntriesParams, campaign int64, entry *lottery.Entry) {
	levels, spent, players := packSpent(entry)
	p.EntryCampaign = append(p.EntryCampaign, campaign)
	p.EntrySeq = append(p.EntrySeq, entry.Seq)
	p.EntryID = append(p.EntryID, entry.EntryID)
	p.EntryAt = append(p.EntryAt, entry.At)
	p.EntryDraws = append(p.EntryDraws, entry.Draws)
	p.EntryFormat = append(p.EntryFormat, entry.RulesVersion)
	p.EntryKind = append(p.EntryKind, string(entry.Kind))
	p.EntryLevels = append(p.EntryLevels, levels)
	p.EntrySpent = append(p.EntrySpent, spent)
	p.EntryPlayers = append(p.EntryPlayers, players)
	p.EntryGrants = append(p.EntryGrants, jsonOrEmpty(entry.Grants))
	p.EntryRecords = append(p.EntryRecords, []byte(entry.Records))
	for i := range entry.Awards {
		addAward(p, campaign, &entry.Awards[i])
	}
}

func jsonOrEmpty[List lottery.Stocks | []lottery.Granted](list List) string {
	if list == nil {
		return ""
	}
	text, _ := json.Marshal(list) // ids, digests and numbers always encode
	return string(text)
}

func addAward(p *db.AppendEntriesParams, campaign int64, award *lottery.Award) {
	var claimWithin int64
	if !award.ClaimBy.IsZero() {
		claimWithin = award.ClaimBy.Sub(award.WonAt).Milliseconds()
	}
	p.AwardCampaign = append(p.AwardCampaign, campaign)
	p.AwardDraw = append(p.AwardDraw, award.Draw)
	p.AwardUnit = append(p.AwardUnit, award.Unit)
	p.AwardWonAt = append(p.AwardWonAt, award.WonAt)
	p.AwardClaimMs = append(p.AwardClaimMs, claimWithin)
	p.AwardID = append(p.AwardID, pgtype.UUID{Bytes: award.ID, Valid: true})
	p.AwardConsolation = append(p.AwardConsolation, award.Consolation)
	p.AwardPlayer = append(p.AwardPlayer, award.Player)
	p.AwardPrize = append(p.AwardPrize, award.Prize)
	p.AwardName = append(p.AwardName, award.Name)
	p.AwardHasCode = append(p.AwardHasCode, award.HasCode)
}
