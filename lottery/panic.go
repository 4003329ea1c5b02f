package lottery

import (
	"fmt"
	"log/slog"
	"runtime/debug"
)

// CatchPanic logs a panic and turns it into *err. It must be deferred. It is for work on one
// tenant's data outside a request, where a panic would end the process for every tenant.
func CatchPanic(err *error) {
	if cause := recover(); cause != nil {
		slog.Error("background work panicked", "error", cause, "stack", string(debug.Stack()))
		*err = fmt.Errorf("panic: %v", cause)
	}
}
