package preheat

import (
	"context"

	"tombola/lottery"
	"tombola/store/cache"
	"tombola/store/journal"
	"tombola/store/ledger"
)

const (
	// momentBudget is the most moments, of 6 bytes each, that a campaign keeps in Redis.
	momentBudget = 1 << 18
	// Buffers are no larger than the pace needs. In first_come every draw takes a moment.
	maxMomentsBuffer   = 512
	maxFirstComeBuffer = 2048
	// minBuffer holds the moments that the largest request could win.
	minBuffer = lottery.MaxCount
)

// Refill fills the campaign's free buffers from the schedules that the source
// holds. Running it late or twice does no harm.
func Refill(ctx context.Context, redis *cache.Cache, source Source, ref lottery.Ref) error {
	view, err := redis.View(ctx, ref, false)
	if err != nil {
		return err
	}
	campaign, err := source.Current(ctx, ref)
	if err != nil || campaign.Epoch != view.Epoch {
		return err
	}

	buffers := freeBuffers(view, campaign)
	if len(buffers) == 0 {
		return nil
	}
	if err := addMoments(ctx, source, campaign, view, buffers); err != nil {
		return err
	}
	return redis.Fill(ctx, ref, view.Epoch, buffers)
}

// freeBuffers returns the buffers that Redis has room for, as yet without moments.
func freeBuffers(view *cache.View, campaign *lottery.Campaign) (buffers []cache.Buffer) {
	size := bufferSize(campaign.Definition)
	for i, held := range view.Stock {
		stock := campaign.Stock.Of(held.Prize)
		if stock.Generation != held.Generation {
			continue // an edit is on its way to the ledger
		}
		cursor, free := view.Cursors[i], 0
		first := cursor.StandbyEnd
		switch first {
		case held.Next():
			free = 2
		case cursor.ActiveEnd:
			free = 1
		}
		for ; free > 0 && stock.Count > 0 && first < stock.Count; free, first = free-1, first+size {
			buffers = append(buffers, cache.Buffer{Slot: i + 1, Generation: stock.Generation, First: first})
		}
	}
	return buffers
}

func bufferSize(definition lottery.Definition) int64 {
	largest := maxFirstComeBuffer
	if definition.Mode == lottery.Moments {
		largest = maxMomentsBuffer
	}
	return int64(min(max(momentBudget/(2*max(1, len(definition.Prizes))), minBuffer), largest))
}

// addMoments gives each buffer its moments. All lists are read in one trip, since a refill has a deadline.
//
// A listed prize is never spread: each generation is what was left of its list.
// Should the list be replaced meanwhile, Redis is by then at a later generation
// and drops these moments.
func addMoments(ctx context.Context, source Source, campaign *lottery.Campaign, view *cache.View, buffers []cache.Buffer) error {
	var (
		size          = bufferSize(campaign.Definition)
		listedBuffers []*cache.Buffer
		spans         []ledger.ListSpan
	)
	for i := range buffers {
		buffer := &buffers[i]
		stock := campaign.Stock.Of(view.Stock[buffer.Slot-1].Prize)
		if prize, _ := campaign.Definition.Prize(stock.Prize); prize.Listed {
			listedBuffers = append(listedBuffers, buffer)
			spans = append(spans, ledger.ListSpan{Prize: stock.Prize, First: stock.Total - stock.Count + buffer.First, Count: size})
		} else {
			buffer.Moments = campaign.Schedule(stock).Moments(buffer.First, size)
		}
	}
	if len(spans) == 0 {
		return nil
	}
	moments, err := source.ListedMoments(ctx, campaign.Ref, spans...)
	for i := range moments {
		listedBuffers[i].Moments = moments[i]
	}
	return err
}

// Refill fills the campaign's free buffers, and waits for that.
func (k *Keeper) Refill(ctx context.Context, ref lottery.Ref) error {
	return await(ctx, k.once(&k.refills, ref, k.refill))
}

// RefillSoon starts a refill in the background. If it fails, the next draw asks again.
func (k *Keeper) RefillSoon(ref lottery.Ref) { k.once(&k.refills, ref, k.refill) }

func (k *Keeper) refill(ctx context.Context, ref lottery.Ref) error {
	ctx, cancel := context.WithTimeout(ctx, journal.Patience)
	defer cancel()
	k.watcher.Refilled()
	return Refill(ctx, k.cache, k.ledger, ref)
}
