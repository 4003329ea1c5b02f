package batch

import "time"

// keepIdle is how long a goroutine that has run batches waits for more.
const keepIdle = time.Second

var work = make(chan func())

// spawn is the go statement on a goroutine that has run batches before, if one
// is idle. Growing a new one's stack would cost a small batch a tenth more.
func spawn(job func()) {
	select {
	case work <- job:
	default:
		go workUntilIdle(job)
	}
}

func workUntilIdle(job func()) {
	for idle := time.NewTimer(keepIdle); ; {
		job()
		idle.Reset(keepIdle)
		select {
		case job = <-work:
		case <-idle.C:
			return
		}
	}
}
