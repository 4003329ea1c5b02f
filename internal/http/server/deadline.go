package server

import (
	"errors"
	"os"
	"sync"
	"time"
)

// deadline is a socket's deadline for reading or for writing. fasthttp moves one three times
// a request, and nearly always to a later time. Such a move waits until the old time has come.
type deadline struct {
	setOnSocket func(time.Time) error

	mu               sync.Mutex
	wanted, onSocket time.Time
}

func (d *deadline) set(wanted time.Time) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.wanted = wanted; !d.onSocket.IsZero() && wanted.After(d.onSocket) {
		return nil
	}
	return d.apply()
}

// setAtOnce is for a deadline that detects a stall. A write that is made again may
// find a little room in the kernel's buffer, which would pass for the client's progress.
func (d *deadline) setAtOnce(wanted time.Time) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.wanted = wanted
	return d.apply()
}

// cameEarly reports whether err is a time-out that is no longer wanted. If so, the call may be made again.
func (d *deadline) cameEarly(err error) bool {
	if !errors.Is(err, os.ErrDeadlineExceeded) {
		return false
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.apply() == nil && (d.wanted.IsZero() || time.Now().Before(d.wanted))
}

// apply needs d.mu held.
func (d *deadline) apply() error {
	d.onSocket = d.wanted
	return d.setOnSocket(d.wanted)
}
