// Package public keeps the answers that are the same for everybody, so that a
// crowd's reads cost the stores no more than one reader's.
package public

import (
	"context"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/maypok86/otter/v2"

	"tombola/internal/service/gate"
	"tombola/lottery"
)

// An answer's age counts from before its data was read, so no request is
// answered with anything that had changed maxAge before it came.
const (
	// renewAge is when an answer is rendered again, while requests go on using it.
	renewAge = 600 * time.Millisecond
	// maxAge is when requests wait for a new one.
	maxAge = 900 * time.Millisecond
	// keepFor is when the memory of an answer that nobody asks for is freed.
	keepFor = 10 * time.Second

	renderTimeout = 5 * time.Second
)

// Each tenant has these bounds to itself.
const (
	maxBytes = 32 << 20
	// A client can make up any number of unknown campaigns and pages of a list. Those
	// are rendered apart, so that they never hold up a campaign that is known to exist.
	maxKnownRenders, maxOtherRenders = 4, 2
)

// Key names an answer. It holds all of a request that the answer may depend on.
type Key struct {
	// Tenant must be one of a bounded set, since each has its own share of memory.
	Tenant string
	// Campaign is empty for an answer about no single campaign.
	Campaign string
	// Variant is whatever else tells answers apart, such as a language.
	Variant string
}

// View is one kind of answer.
type View struct {
	// Render makes the answer. It runs apart from any request.
	Render func(context.Context, Key) (Answer, error)
	// Refuse puts an error into words. An answer with a status of 500 or more is not kept.
	Refuse func(Key, error) Answer
}

// Cache is one process's public answers. Its zero value is ready for use.
type Cache struct {
	// tenants holds a func() *tenantCache by the tenant's id, so that a crowd's first requests make only one.
	tenants sync.Map
}

// Serve answers a GET or a HEAD with the view's answer for the key.
func (c *Cache) Serve(w http.ResponseWriter, r *http.Request, view *View, key Key) {
	if isFresh(r.Context()) {
		newEntry(view.answer(r.Context(), key), time.Now(), nil).write(w, r)
		return
	}
	c.of(key.Tenant).get(viewKey{view, key}).write(w, r)
}

// Forget drops all the tenant's answers. No later request gets one, not even one that is being rendered.
func (c *Cache) Forget(tenant string) { c.of(tenant).forgotAt.Store(new(time.Now())) }

func (c *Cache) of(tenant string) *tenantCache {
	known, ok := c.tenants.Load(tenant)
	if !ok {
		known, _ = c.tenants.LoadOrStore(strings.Clone(tenant), sync.OnceValue(newTenantCache))
	}
	return known.(func() *tenantCache)()
}

type viewKey struct {
	view *View
	Key
}

type tenantCache struct {
	entries                    *otter.Cache[viewKey, *entry]
	forgotAt                   atomic.Pointer[time.Time]
	knownRenders, otherRenders *gate.Gate

	mu       sync.Mutex
	renewals map[viewKey]*renewal
}

// renewal is a render under way. Its entry may be read once done is closed.
type renewal struct {
	entry *entry
	done  chan struct{}
}

func newTenantCache() *tenantCache {
	t := &tenantCache{
		entries: otter.Must(&otter.Options[viewKey, *entry]{
			MaximumWeight:    maxBytes,
			Weigher:          func(key viewKey, e *entry) uint32 { return uint32(len(key.Campaign) + len(key.Variant) + e.size()) },
			ExpiryCalculator: otter.ExpiryWriting[viewKey, *entry](keepFor),
		}),
		knownRenders: gate.New(maxKnownRenders), otherRenders: gate.New(maxOtherRenders),
		renewals: map[viewKey]*renewal{},
	}
	t.forgotAt.Store(&time.Time{})
	return t
}

func (t *tenantCache) get(key viewKey) *entry {
	arrived, forgotAt := time.Now(), *t.forgotAt.Load()
	usable := func(e *entry) bool { return arrived.Sub(e.readAt) < maxAge && !e.readAt.Before(forgotAt) }

	last, _ := t.entries.GetIfPresent(key)
	if last != nil && usable(last) {
		if arrived.Sub(last.readAt) >= renewAge {
			t.renew(key, last)
		}
		return last
	}
	for { // The render that is under way may have begun too early. The one after it cannot.
		next := t.renew(key, last)
		if <-next.done; usable(next.entry) || next.entry.failed() {
			return next.entry
		}
	}
}

// renew returns the key's render, which it starts unless one is under way.
func (t *tenantCache) renew(key viewKey, last *entry) *renewal {
	t.mu.Lock()
	defer t.mu.Unlock()
	if running := t.renewals[key]; running != nil {
		return running
	}
	// The request's strings are parts of all its headers, which must not stay in memory.
	kept := viewKey{key.view, Key{strings.Clone(key.Tenant), strings.Clone(key.Campaign), strings.Clone(key.Variant)}}
	next := &renewal{done: make(chan struct{})}
	t.renewals[kept] = next
	go func() {
		if next.entry = t.render(kept, last); !next.entry.failed() {
			t.entries.Set(kept, next.entry)
		}
		t.mu.Lock()
		delete(t.renewals, kept)
		t.mu.Unlock()
		close(next.done)
	}()
	return next
}

func (t *tenantCache) render(key viewKey, last *entry) *entry {
	renders := t.otherRenders
	if last != nil && last.status == http.StatusOK && key.Campaign != "" {
		renders = t.knownRenders
	}
	leave, err := renders.Enter(context.Background(), key.Tenant)
	readAt := time.Now()
	if err != nil {
		return newEntry(key.view.Refuse(key.Key, err), readAt, last)
	}
	defer leave()
	return newEntry(key.view.answer(context.Background(), key.Key), readAt, last)
}

func (v *View) answer(ctx context.Context, key Key) Answer {
	answer, err := v.render(ctx, key)
	if err != nil {
		return v.Refuse(key, err)
	}
	return answer
}

func (v *View) render(ctx context.Context, key Key) (_ Answer, err error) {
	ctx, cancel := context.WithTimeout(ctx, renderTimeout)
	defer cancel()
	defer lottery.CatchPanic(&err)
	return v.Render(ctx, key)
}
