package ledger

import (
	"context"

	"github.com/jackc/pgx/v5"

	"tombola/lottery"
	"tombola/store/ledger/internal/db"
)

// EraseFromPicks finishes a player's erasure from a raffle. A pick that runs meanwhile may already have read their id.
// So it bars the pick's later steps from storing that id, and erases it from the steps made since raffle was read.
func (l *Ledger) EraseFromPicks(ctx context.Context, raffle *lottery.Campaign, player string) (draws, awards int64, err error) {
	digest := raffle.Secret.Digest(lottery.ForPlayer, player)
	err = transact(ctx, l.pool, func(_ pgx.Tx, queries *db.Queries) error {
		return queries.InsertRaffleErasure(ctx, digest[:], raffle.Row)
	})
	if err != nil {
		return 0, 0, failed(err)
	}
	latest, err := l.Current(ctx, raffle.Ref)
	if err != nil || !latest.Phase.Ended || latest.Seq == raffle.Seq {
		return 0, 0, err
	}
	return l.ErasePlayer(ctx, latest, player)
}

// ErasedFromRaffle returns the players who were erased after the raffle's end.
func (l *Ledger) ErasedFromRaffle(ctx context.Context, ref lottery.Ref) (map[lottery.Digest]bool, error) {
	erased, err := erasedFromRaffle(ctx, l.queries, ref)
	return erased, failed(err)
}

func erasedFromRaffle(ctx context.Context, queries *db.Queries, ref lottery.Ref) (map[lottery.Digest]bool, error) {
	digests, err := queries.RaffleErasures(ctx, ref.Row)
	erased := make(map[lottery.Digest]bool, len(digests))
	for _, digest := range digests {
		erased[lottery.Digest(digest)] = true
	}
	return erased, err
}

// eraseLateWinners takes out of a pick's entry and awards, as they commit, the ids of those who were erased since it was planned.
func eraseLateWinners(ctx context.Context, queries *db.Queries, ref lottery.Ref, entry *lottery.Entry) error {
	if len(entry.Spent) == 0 {
		return nil
	}
	erased, err := erasedFromRaffle(ctx, queries, ref)
	if err != nil {
		return err
	}
	for i, draw := range entry.Spent {
		if !erased[draw.Player] {
			continue
		}
		if err := queries.EraseFromEntries(ctx, draw.PlayerID, ref.Row, []int64{entry.Seq}); err != nil {
			return err
		}
		if _, err := queries.EraseFromAwards(ctx, ref.Row, []int64{entry.FirstDraw() + int64(i)}); err != nil {
			return err
		}
	}
	return nil
}
