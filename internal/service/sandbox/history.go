package sandbox

import (
	"context"
	"iter"
	"slices"

	"tombola/lottery"
	"tombola/store/ledger"
)

// entriesPerPage is how many entries one part of a rebuild copies.
const entriesPerPage = 100

// history is a sandbox's ledger, and so its [preheat.Source].
type history struct {
	campaign lottery.Campaign
	lists    map[string][]int64
	keep     bool
	// entries holds the entry with sequence number n at index n-1.
	entries []lottery.Entry
	// prizes holds what each kept draw won, by its number.
	prizes map[int64]string
}

func (h *history) snapshot() *lottery.Campaign { return new(h.campaign) }

func (h *history) add(entry *lottery.Entry) {
	if !h.keep {
		return
	}
	h.entries = append(h.entries, *entry)
	if h.prizes == nil {
		h.prizes = map[int64]string{}
	}
	for i := range entry.Awards {
		h.prizes[entry.Awards[i].Draw] = entry.Awards[i].Prize
	}
}

func (h *history) Current(context.Context, lottery.Ref) (*lottery.Campaign, error) {
	return h.snapshot(), nil
}

func (h *history) Records(_ context.Context, _ lottery.Ref, after, _ int64) iter.Seq2[ledger.RecordPage, error] {
	return func(yield func(ledger.RecordPage, error) bool) {
		for page := range slices.Chunk(h.entries[after:], entriesPerPage) {
			if !yield(ledger.RecordPage{Entries: page}, nil) {
				return
			}
		}
	}
}

func (*history) BlockedPlayers(context.Context, string, string) ([]string, error) { return nil, nil }

func (h *history) ListedMoments(_ context.Context, _ lottery.Ref, spans ...ledger.ListSpan) ([][]int64, error) {
	moments := make([][]int64, len(spans))
	for i, span := range spans {
		list := h.lists[span.Prize]
		size := int64(len(list))
		if size != h.campaign.Stock.Of(span.Prize).Total || span.First < 0 || span.First >= size {
			return nil, ErrNoMoments
		}
		moments[i] = list[span.First:min(span.First+span.Count, size)]
	}
	return moments, nil
}
