package batch

import (
	"runtime/metrics"
	"sync/atomic"
	"time"

	"golang.org/x/sync/singleflight"
)

const (
	// A queue is under load when its batches weigh this much.
	heavy = 16
	// A process is under load when so many of its queues are running.
	manyQueues = 8

	gatherStep   = 100 * time.Microsecond
	sharedGather = 2 * time.Millisecond
	maxGather    = 20 * time.Millisecond
)

// All of a process's queues share its processors, and so these.
var (
	runningQueues atomic.Int64
	sharedWait    singleflight.Group
)

// gather holds the next batch back while the process is too busy to read the
// requests that have reached it. They would wait as long for the processor
// anyway, and this way share one trip. A process with time to spare holds nothing back.
func (q *Queue[Request, Result]) gather(lastWeight int) {
	switch next := q.nextWeight(); {
	case q.Rest > 0 && lastWeight > 0 && lastWeight+next > 1 && next < full:
		time.Sleep(q.Rest)
	case lastWeight >= heavy:
		waitWhileBusy(func() bool { return q.nextWeight() >= full })
	case next > 0 && next < heavy && runningQueues.Load() > manyQueues:
		// A load that is spread over many queues leaves in waves, each with one write to Redis and one commit.
		_, _, _ = sharedWait.Do("", func() (any, error) {
			time.Sleep(sharedGather)
			waitWhileBusy(func() bool { return false })
			return nil, nil
		})
	}
}

func waitWhileBusy(enough func() bool) {
	runnable := []metrics.Sample{{Name: "/sched/goroutines/runnable:goroutines"}}
	for began := time.Now(); !enough() && time.Since(began) < maxGather; time.Sleep(gatherStep) {
		if metrics.Read(runnable); runnable[0].Value.Uint64() == 0 {
			return
		}
	}
}

func (q *Queue[Request, Result]) nextWeight() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.waiting) == 0 {
		return 0
	}
	return q.waiting[0].weight
}
