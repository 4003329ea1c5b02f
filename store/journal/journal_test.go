package journal_test

import (
	"context"
	"errors"
	"io"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"tombola/internal/app/stores"
	"tombola/internal/testing/apptest"
	"tombola/lottery"
	"tombola/store/cache"
	"tombola/store/journal"
)

// rig is one loaded campaign, and stores that no process but the test's touches.
type rig struct {
	*stores.Stores
	t       *testing.T
	service *apptest.App
	ref     lottery.Ref
}

func newRig(t *testing.T) *rig {
	t.Parallel()
	service := apptest.Start(t)
	id := service.Campaign(apptest.FirstCome(1000)).ID
	service.Stop()
	r := &rig{Stores: service.Stores(), t: t, service: service}
	campaign, err := r.Ledger.Campaign(t.Context(), "shop", id)
	require.NoError(t, err)
	r.ref = campaign.Ref
	return r
}

// drawing returns an operation that draws once for the player however often it runs.
func (r *rig) drawing(player string) journal.Operation {
	request := cache.Request{Player: r.ref.Secret.Digest(lottery.ForPlayer, player), PlayerID: player, Count: 1}
	return func(ctx context.Context, call cache.Call) (cache.Receipt, error) {
		drawn, err := r.Cache.Draw(ctx, call, []cache.Request{request})
		return drawn.Receipt, err
	}
}

// draw runs the script, and commits nothing.
func (r *rig) draw(player string) cache.Receipt {
	receipt, err := r.drawing(player)(r.t.Context(), r.Journal.Call(r.ref))
	require.NoError(r.t, err)
	return receipt
}

func (r *rig) await(receipt cache.Receipt) error {
	return r.Journal.Await(r.t.Context(), r.ref, receipt)
}

func (r *rig) committed() *lottery.Campaign {
	campaign, err := r.Ledger.Current(r.t.Context(), r.ref)
	require.NoError(r.t, err)
	return campaign
}

func (r *rig) condition() cache.Condition {
	finding, err := r.Journal.CatchUp(r.t.Context(), r.ref)
	require.NoError(r.t, err)
	return finding.Condition
}

func TestAnEntryIsAnsweredWithAllThatCameBeforeIt(t *testing.T) {
	r := newRig(t)
	orphan, own := r.draw("ann"), r.draw("bob")

	require.NoError(t, r.await(own))

	require.Equal(t, own.Position, r.committed().Position)
	require.NoError(t, r.await(orphan))
	require.EqualValues(t, 2, r.committed().Draws)
}

func TestACallThatWroteNothingWaitsForWhatItSaw(t *testing.T) {
	r := newRig(t)
	first, repeat := r.draw("ann"), r.draw("ann")
	require.Nil(t, repeat.Entry)

	require.NoError(t, r.await(repeat))

	require.Equal(t, first.Position, r.committed().Position)
}

func TestCatchingUpCommitsEntriesWhoseProcessDied(t *testing.T) {
	r := newRig(t)
	const orphans = 150 // more than one reading of the stream
	for n := range orphans {
		r.draw(apptest.Player(n))
	}

	require.Equal(t, cache.Sound, r.condition())

	require.EqualValues(t, orphans, r.committed().Draws)
}

func TestAnEntryFromBeforeARebuildIsVoid(t *testing.T) {
	r := newRig(t)
	lost := r.draw("ann")
	r.service.Redis("FLUSHALL")
	require.Equal(t, cache.Lost, r.condition())
	require.NoError(t, r.Keeper.Ensure(t.Context(), r.ref))

	require.ErrorIs(t, r.await(lost), journal.ErrDiverged)

	successor := r.draw("bob")
	require.Equal(t, lost.Seq, successor.Seq)
	require.NoError(t, r.await(successor))
	require.ErrorIs(t, r.await(lost), journal.ErrDiverged)
	require.EqualValues(t, 1, r.committed().Draws)
}

func TestALedgerThatLostACommitIsNoticed(t *testing.T) {
	r := newRig(t)
	before := r.committed()
	require.NoError(t, r.await(r.draw("ann")))
	require.Equal(t, cache.Sound, r.condition())

	_, err := r.service.DB().Exec(t.Context(), "UPDATE campaigns SET seq = $1, entry_id = $2", before.Seq, before.EntryID)

	require.NoError(t, err)
	require.Equal(t, cache.Ahead, r.condition())
}

func TestAWriteLoadsWhatRedisLacks(t *testing.T) {
	r := newRig(t)
	r.service.Redis("FLUSHALL")

	written, err := r.Runner.Write(t.Context(), r.ref, r.drawing("ann"))

	require.NoError(t, err)
	require.Equal(t, journal.Written{Final: true}, written)
	require.EqualValues(t, 1, r.committed().Draws)
}

func TestCallsThatHangInRedisHoldUpNoCommit(t *testing.T) {
	r := newRig(t)
	var sent, ended sync.WaitGroup
	release := make(chan struct{})
	defer ended.Wait()
	defer close(release)
	for range 20 {
		sent.Add(1)
		ended.Go(func() {
			_, _ = r.Runner.Write(t.Context(), r.ref, func(context.Context, cache.Call) (cache.Receipt, error) {
				sent.Done()
				<-release
				return cache.Receipt{}, lottery.Refusal(lottery.Paused)
			})
		})
	}
	sent.Wait()

	_, err := r.Runner.Write(t.Context(), r.ref, r.drawing("ann"))

	require.NoError(t, err)
	require.EqualValues(t, 1, r.committed().Draws)
}

func TestAWriteWhoseReplyWasLostFindsItsOwnEntry(t *testing.T) {
	r := newRig(t)
	var lost cache.Receipt

	written, err := r.Runner.Write(t.Context(), r.ref, func(ctx context.Context, call cache.Call) (receipt cache.Receipt, err error) {
		if receipt, err = r.drawing("ann")(ctx, call); lost.Entry == nil {
			lost = receipt
			return cache.Receipt{}, io.ErrUnexpectedEOF
		}
		return receipt, err
	})

	require.NoError(t, err)
	require.Len(t, written.Committed, 1)
	require.Equal(t, lost.EntryID, written.Committed[0].EntryID)
	require.EqualValues(t, 1, r.committed().Draws)
}

func TestAnOutcomeIsUnknownOnlyIfAWriteMayHaveRun(t *testing.T) {
	r := newRig(t)
	failing := func(failure error) (context.Context, lottery.Ref, journal.Operation) {
		ctx, giveUp := context.WithCancel(t.Context())
		return ctx, r.ref, func(context.Context, cache.Call) (cache.Receipt, error) {
			giveUp()
			return cache.Receipt{}, failure
		}
	}

	for failure, code := range map[error]lottery.Code{
		errors.New("no reply"):          lottery.OutcomeUnknown,
		cache.ErrNotRun:                 lottery.Unavailable,
		cache.ErrClock:                  lottery.Unavailable,
		lottery.Refusal(lottery.Paused): lottery.Paused,
	} {
		_, err := r.Runner.Write(failing(failure))
		require.Equal(t, code, lottery.CodeOf(err), failure)
		require.NotEqual(t, lottery.OutcomeUnknown, lottery.CodeOf(r.Runner.Read(failing(failure))), failure)
	}
}
