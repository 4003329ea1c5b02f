package ledger

import (
	"context"
	"encoding/json"
	"errors"
	"iter"
	"time"

	"github.com/jackc/pgx/v5"

	"tombola/lottery"
	"tombola/store/ledger/internal/db"
)

const auditedAwardsPerPage = 5000

// Summary is one campaign as operators watch it.
type Summary struct {
	lottery.Ref
	Halted bool
	// Stock is empty unless the campaign is loaded.
	Stock lottery.Stocks
	// Differences is how many its last scheduled audit found.
	Differences int64
}

// Overview returns every tenant's campaigns.
func (l *Ledger) Overview(ctx context.Context) ([]Summary, error) {
	rows, err := l.queries.Overview(ctx)
	summaries := make([]Summary, len(rows))
	for i, row := range rows {
		summaries[i] = Summary{
			Ref:    refOf(refRow{row.ID, row.Tenant, row.Name, row.Secret}),
			Halted: row.Halted != "", Differences: row.Differences,
		}
		_ = json.Unmarshal([]byte(row.Stock), &summaries[i].Stock) // one damaged row must not hide the others
	}
	return summaries, failed(err)
}

// IsLoaded reports whether the campaign was put in Redis and not retired since.
func (l *Ledger) IsLoaded(ctx context.Context, ref lottery.Ref) (bool, error) {
	loaded, err := l.queries.IsLoaded(ctx, ref.Row)
	return loaded, found(err, "campaign")
}

// ClaimAudit picks a campaign that has had no scheduled audit for so long, and
// reads its cursor. It reports false if none is due.
func (l *Ledger) ClaimAudit(ctx context.Context, every time.Duration, cursor any) (lottery.Ref, bool, error) {
	row, err := l.queries.ClaimAudit(ctx, every.Seconds())
	if errors.Is(err, pgx.ErrNoRows) {
		return lottery.Ref{}, false, nil
	} else if err != nil {
		return lottery.Ref{}, false, failed(err)
	}
	ref := refOf(refRow{row.ID, row.Tenant, row.Name, row.Secret})
	return ref, true, json.Unmarshal(row.Bookmark, cursor)
}

// RecordAudit keeps the result of a scheduled audit.
func (l *Ledger) RecordAudit(ctx context.Context, ref lottery.Ref, differences int64, cursor any) error {
	text, err := json.Marshal(cursor)
	if err != nil {
		return err
	}
	return failed(l.queries.RecordAudit(ctx, ref.Row, differences, text))
}

// ReopenAudit makes the campaign's next scheduled audit due now.
func (l *Ledger) ReopenAudit(ctx context.Context, ref lottery.Ref) error {
	return failed(l.queries.ReopenAudit(ctx, ref.Row))
}

// AuditedAward is what an audit reads of an award's row.
type AuditedAward struct {
	Draw   int64
	Prize  string
	Unit   int64
	Player string
	// CodeFits is whether it has the voucher code that was imported for its unit, or none if none was.
	CodeFits bool
}

// AuditedAwards yields the awards of the draws after one number, up to and including another.
func (l *Ledger) AuditedAwards(ctx context.Context, ref lottery.Ref, after, last int64) iter.Seq2[AuditedAward, error] {
	return func(yield func(AuditedAward, error) bool) {
		for {
			rows, err := l.queries.AuditedAwards(ctx, db.AuditedAwardsParams{
				Tenant: ref.Tenant, Campaign: ref.Row, After: after, Last: last, PageSize: auditedAwardsPerPage,
			})
			if err != nil {
				yield(AuditedAward{}, failed(err))
				return
			}
			for _, row := range rows {
				if !yield(AuditedAward(row), nil) {
					return
				}
				after = row.Draw
			}
			if len(rows) < auditedAwardsPerPage {
				return
			}
		}
	}
}

// AwardsPastHead counts the awards of draws that the campaign has not had.
func (l *Ledger) AwardsPastHead(ctx context.Context, ref lottery.Ref) (int64, error) {
	count, err := l.queries.CountAwardsPastHead(ctx, ref.Row)
	return count, failed(err)
}

// CodedUnits counts each prize's units that stand for a voucher code, and returns the version at which that holds.
func (l *Ledger) CodedUnits(ctx context.Context, ref lottery.Ref, prizes []string) (units []int64, version int64, _ error) {
	row, err := l.queries.CountCodedUnits(ctx, prizes, ref.Row)
	return row.Units, row.Version, found(err, "campaign")
}
