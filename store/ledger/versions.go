package ledger

import (
	"context"
	"encoding/json"

	"github.com/jackc/pgx/v5"

	"tombola/lottery"
	"tombola/store/ledger/internal/db"
)

// AppendChange commits the entry of a change together with all that follows
// from it, and reports whether the entry continued the campaign's head.
// Draws queue behind it and it has a deadline, so it makes no round trip per prize.
func (l *Ledger) AppendChange(ctx context.Context, ref lottery.Ref, entry *lottery.Entry) (taken bool, err error) {
	commit := func(_ pgx.Tx, queries *db.Queries) error {
		rows, err := queries.AppendEntries(ctx, appendParams(true, []Run{{Ref: ref, Entries: []*lottery.Entry{entry}}}))
		if taken = len(rows) == 1; err != nil || !taken {
			return err
		}
		return recordChange(ctx, queries, ref, entry)
	}
	err = l.whenUnlocked(ctx, ref, entry, func() error { return transact(ctx, l.drawPool, commit) })
	return taken, failed(err)
}

func recordChange(ctx context.Context, queries *db.Queries, ref lottery.Ref, entry *lottery.Entry) error {
	if err := recordImports(ctx, queries, ref, entry); err != nil {
		return err
	}
	change := *entry.Change
	if change.File != nil {
		if err := insertFileDefinition(ctx, queries, ref.Tenant, change.File); err != nil {
			return err
		}
		change.File = nil
	}
	if err := recordRestocks(ctx, queries, ref, &change); err != nil {
		return err
	}
	if err := recordRaffle(ctx, queries, ref, entry); err != nil {
		return err
	}
	if err := recordConsolationSwitches(ctx, queries, ref, change.Definition); err != nil {
		return err
	}
	if err := recordTerms(ctx, queries, ref, change.Definition); err != nil {
		return err
	}
	text, err := json.Marshal(change)
	if err != nil {
		return err
	}
	version := db.InsertVersionParams{Campaign: ref.Row, Version: change.Version, Seq: entry.Seq, At: entry.At, Change: text}
	if err := queries.InsertVersion(ctx, version); err != nil {
		return err
	}
	head := db.SetVersionParams{ID: ref.Row, Version: change.Version, StartsAt: change.Definition.StartsAt, EndsAt: orNull(change.Definition.EndsAt)}
	if change.Definition.Draft {
		head.StartsAt, head.EndsAt = lottery.DraftStart, nil
	}
	if change.Phase.Ended {
		head.EndedAt = &entry.At
	}
	return queries.SetVersion(ctx, head)
}

// Change returns the change that made a version of the campaign.
func (l *Ledger) Change(ctx context.Context, ref lottery.Ref, version int64) (*lottery.Change, error) {
	text, err := l.queries.ChangeAt(ctx, ref.Row, version)
	if err != nil {
		return nil, found(err, "version")
	}
	var change lottery.Change
	return &change, json.Unmarshal(text, &change)
}

// FileDefinitions returns the latest definitions that the config file has had for a campaign, the last one first.
func (l *Ledger) FileDefinitions(ctx context.Context, tenant, id string) ([]lottery.FileDefinition, error) {
	rows, err := l.queries.FileDefinitions(ctx, tenant, id)
	if err != nil {
		return nil, failed(err)
	}
	definitions := make([]lottery.FileDefinition, len(rows))
	for i, text := range rows {
		if err := json.Unmarshal(text, &definitions[i]); err != nil {
			return nil, err
		}
	}
	return definitions, nil
}

// AddFileDefinition notes a definition from the config file that needed no change.
func (l *Ledger) AddFileDefinition(ctx context.Context, tenant string, definition *lottery.FileDefinition) error {
	return failed(insertFileDefinition(ctx, l.queries, tenant, definition))
}

func insertFileDefinition(ctx context.Context, queries *db.Queries, tenant string, definition *lottery.FileDefinition) error {
	text, err := json.Marshal(definition)
	if err != nil {
		return err
	}
	return queries.InsertFileDefinition(ctx, tenant, definition.ID, text)
}
