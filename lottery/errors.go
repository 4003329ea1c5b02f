package lottery

import (
	"errors"
	"fmt"
	"strings"
	"time"
)

// Code is the stable name of an error, which programs may rely on.
type Code string

// The error codes. The API maps each to one HTTP status.
const (
	Malformed       Code = "malformed"
	TooLarge        Code = "too_large"
	Invalid         Code = "invalid"
	Unauthorized    Code = "unauthorized"
	Forbidden       Code = "forbidden"
	LevelNotAllowed Code = "level_not_allowed"
	Blocked         Code = "blocked"
	NotFound        Code = "not_found"
	NotStarted      Code = "not_started"
	Paused          Code = "paused"
	Ended           Code = "ended"
	SoldOut         Code = "sold_out"
	DrawLimit       Code = "draw_limit"
	WinLimit        Code = "win_limit"
	Cooldown        Code = "cooldown"
	CodeRequired    Code = "entry_code_required"
	CodeUnknown     Code = "entry_code_unknown"
	CodeUsed        Code = "entry_code_used"
	AwardLost       Code = "award_lost"
	BelowAwarded    Code = "below_awarded"
	Conflict        Code = "conflict"
	VersionConflict Code = "version_conflict"
	RateLimited     Code = "rate_limited"
	Overloaded      Code = "overloaded"
	Unavailable     Code = "unavailable"
	OutcomeUnknown  Code = "outcome_unknown"
	Internal        Code = "internal"
)

// Error is a failure whose message is written for the caller and safe to show.
type Error struct {
	Code    Code
	Message string
	Phrase
	// Faults lists every field at fault.
	Faults []Fault
	// RetryAt is when the same request may succeed, if that is known.
	RetryAt time.Time
}

// Fault is what is wrong with one field, and what to do about it.
type Fault struct {
	Field   string `json:"field"`
	Message string `json:"message"`
	Phrase
}

func (f Fault) String() string {
	if f.Field == "" {
		return f.Message
	}
	return f.Field + ": " + f.Message
}

func (e *Error) Error() string { return e.Message }

// Errorf returns an [Error] with the given code.
func Errorf(code Code, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// Faulty returns an [Error] that lists the faults one a line, or nil if there are none.
func Faulty(code Code, faults ...Fault) error {
	if len(faults) == 0 {
		return nil
	}
	lines := make([]string, len(faults))
	for i, fault := range faults {
		lines[i] = fault.String()
	}
	return &Error{Code: code, Message: strings.Join(lines, "\n"), Faults: faults}
}

// CodeOf returns the code of err: empty for nil, and [Internal] if it has none.
func CodeOf(err error) Code {
	if err == nil {
		return ""
	}
	if coded, ok := errors.AsType[*Error](err); ok {
		return coded.Code
	}
	return Internal
}
