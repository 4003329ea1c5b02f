package ledger

import (
	"context"
	"iter"

	"github.com/jackc/pgx/v5"

	"tombola/lottery"
	"tombola/store/ledger/internal/db"
)

// entrantsPerQuery is how many entrants are written or read at once.
const entrantsPerQuery = 10_000

// EntrantCount counts a raffle's imported entrants, or those of one import.
type EntrantCount struct{ Entrants, Tickets int64 }

// CountEntrants counts the imported entrants of each of the raffles with those rows.
func (l *Ledger) CountEntrants(ctx context.Context, raffles ...int64) (map[int64]EntrantCount, error) {
	counts, err := countEntrants(ctx, l.queries, raffles...)
	return counts, failed(err)
}

func countEntrants(ctx context.Context, queries *db.Queries, raffles ...int64) (map[int64]EntrantCount, error) {
	if len(raffles) == 0 {
		return nil, nil
	}
	rows, err := queries.CountEntrants(ctx, raffles)
	counts := make(map[int64]EntrantCount, len(rows))
	for _, row := range rows {
		counts[row.Campaign] = EntrantCount{row.Entrants, row.Tickets}
	}
	return counts, err
}

// EntrantNames returns the name that each of the players was imported into the raffle with, which is empty if there is none.
func (l *Ledger) EntrantNames(ctx context.Context, ref lottery.Ref, players []string) ([]string, error) {
	digests := digestsOf(ref, players)
	entrants, err := entrantsByDigest(ctx, l.queries, ref, digestBytes(digests))
	names := make([]string, len(players))
	for i, digest := range digests {
		names[i] = entrants[digest].Name
	}
	return names, failed(err)
}

func digestsOf(ref lottery.Ref, players []string) []lottery.Digest {
	digests := make([]lottery.Digest, len(players))
	for i, player := range players {
		digests[i] = ref.Secret.Digest(lottery.ForPlayer, player)
	}
	return digests
}

func entrantsByDigest(ctx context.Context, queries *db.Queries, ref lottery.Ref, digests [][]byte) (map[lottery.Digest]lottery.Entrant, error) {
	rows, err := queries.EntrantsByDigest(ctx, ref.Row, digests)
	entrants := make(map[lottery.Digest]lottery.Entrant, len(rows))
	for _, row := range rows {
		entrants[lottery.Digest(row.Digest)] = entrantOf(db.EntrantsAfterRow(row))
	}
	return entrants, err
}

// EntrantsAfter returns up to limit of a raffle's imported entrants in the list's order, starting after the given one, if any.
func (l *Ledger) EntrantsAfter(ctx context.Context, ref lottery.Ref, after *lottery.Digest, limit int) ([]lottery.Entrant, error) {
	cursor := []byte{}
	if after != nil {
		cursor = after[:]
	}
	rows, err := l.queries.EntrantsAfter(ctx, ref.Row, cursor, int32(limit))
	entrants := make([]lottery.Entrant, len(rows))
	for i, row := range rows {
		entrants[i] = entrantOf(row)
	}
	return entrants, failed(err)
}

// Entrants yields a raffle's imported entrants in the list's order. It holds no connection between pages.
func (l *Ledger) Entrants(ctx context.Context, ref lottery.Ref) iter.Seq2[lottery.Entrant, error] {
	return func(yield func(lottery.Entrant, error) bool) {
		for after := (*lottery.Digest)(nil); ; {
			page, err := l.EntrantsAfter(ctx, ref, after, entrantsPerQuery)
			if err != nil {
				yield(lottery.Entrant{}, err)
				return
			}
			for _, entrant := range page {
				if !yield(entrant, nil) {
					return
				}
			}
			if len(page) < entrantsPerQuery {
				return
			}
			after = &page[len(page)-1].Player
		}
	}
}

// EraseEntrant takes an imported entrant's id and name out of the raffle, and counts the tickets that had them.
func (l *Ledger) EraseEntrant(ctx context.Context, ref lottery.Ref, player string) (tickets int64, err error) {
	digest := ref.Secret.Digest(lottery.ForPlayer, player)
	// Most campaigns have no entrants, and a look costs less than a transaction.
	if found, err := l.queries.EntrantsByDigest(ctx, ref.Row, [][]byte{digest[:]}); err != nil || len(found) == 0 {
		return 0, failed(err)
	}
	err = transact(ctx, l.pool, func(_ pgx.Tx, queries *db.Queries) error {
		tickets, err = queries.EraseEntrant(ctx, ref.Row, digest[:])
		return err
	})
	return tickets, failed(err)
}

func entrantOf(row db.EntrantsAfterRow) lottery.Entrant {
	return lottery.Entrant{
		Holding: lottery.Holding{Player: lottery.Digest(row.Digest), PlayerID: row.Player, Level: row.Level, Tickets: row.Tickets}, Name: row.Name,
	}
}
