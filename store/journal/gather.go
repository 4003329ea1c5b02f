package journal

import "time"

const (
	// A commit waits for other calls only if more than a few are in Redis.
	fewCalls = 4

	gatherStep = 200 * time.Microsecond
	maxGather  = 5 * time.Millisecond
)

// gather holds a commit back while most of the calls that could share it are still in Redis.
// A commit costs as much as some twenty campaigns' entries in it.
func (j *Journal) gather() {
	for began := time.Now(); j.expectsMore() && time.Since(began) < maxGather; {
		time.Sleep(gatherStep)
	}
}

func (j *Journal) expectsMore() bool {
	j.mu.Lock()
	defer j.mu.Unlock()
	return len(j.ready) > 0 && j.inRedis.Load() > int64(max(len(j.ready), fewCalls))
}
