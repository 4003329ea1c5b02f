package raffle

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"tombola/lottery"
)

// maxAtOnce is how many tenants' raffles the job works on at a time.
const maxAtOnce = 4

// workers does the job's work in the background, a raffle of each tenant at a
// time, so that a long list holds up only its own tenant's other raffles.
type workers struct {
	permits chan struct{}

	mu   sync.Mutex
	busy map[string]bool
	// failures holds, by tenant, how its last run failed.
	failures map[string]error
}

func newWorkers() *workers {
	return &workers{permits: make(chan struct{}, maxAtOnce), busy: map[string]bool{}, failures: map[string]error{}}
}

// start begins the work of each tenant that has none under way. It returns how these tenants' last runs failed.
func (w *workers) start(ctx context.Context, raffles []lottery.Ref, work func(context.Context, lottery.Ref) error) error {
	byTenant := map[string][]lottery.Ref{}
	for _, ref := range raffles {
		byTenant[ref.Owner()] = append(byTenant[ref.Owner()], ref)
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	for tenant, own := range byTenant {
		if !w.busy[tenant] {
			w.busy[tenant] = true
			go func() { w.finish(tenant, w.run(ctx, own, work)) }()
		}
	}
	maps.DeleteFunc(w.failures, func(tenant string, _ error) bool { return byTenant[tenant] == nil })
	return errors.Join(slices.Collect(maps.Values(w.failures))...)
}

func (w *workers) run(ctx context.Context, raffles []lottery.Ref, work func(context.Context, lottery.Ref) error) (failures error) {
	for _, ref := range raffles {
		if err := w.runOne(ctx, ref, work); err != nil {
			failures = errors.Join(failures, fmt.Errorf("raffle %s of %s: %w", ref.Name, ref.Tenant, err))
		}
	}
	return failures
}

func (w *workers) runOne(ctx context.Context, ref lottery.Ref, work func(context.Context, lottery.Ref) error) (err error) {
	w.permits <- struct{}{}
	defer func() { <-w.permits }()
	defer lottery.CatchPanic(&err)
	return work(ctx, ref)
}

func (w *workers) finish(tenant string, failure error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	delete(w.busy, tenant)
	w.failures[tenant] = failure
}
