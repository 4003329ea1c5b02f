package journal

import (
	"context"
	"time"

	"tombola/store/cache"
)

const (
	// A commit waits for other calls only if more than a few are in Redis.
	fewCalls = 4

	gatherStep = 200 * time.Microsecond
	maxGather  = 5 * time.Millisecond
)

// send runs an operation, and counts it meanwhile.
func (j *Journal) send(ctx context.Context, operation Operation, call cache.Call) (cache.Receipt, error) {
	j.callsInRedis.Add(1)
	defer j.callsInRedis.Add(-1)
	return operation(ctx, call)
}

// gather holds a commit back while most of the calls that could share it are still in Redis.
// A commit's fixed cost equals that of about twenty entries.
func (j *Journal) gather() {
	for began := time.Now(); j.expectsMore() && time.Since(began) < maxGather; {
		time.Sleep(gatherStep)
	}
}

func (j *Journal) expectsMore() bool {
	j.mu.Lock()
	defer j.mu.Unlock()
	return len(j.ready) > 0 && j.callsInRedis.Load() > int64(max(len(j.ready), fewCalls))
}
