package api

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"maps"
	"math"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/labstack/echo/v4"
	"golang.org/x/time/rate"

	"tombola/internal/sheet"
	"tombola/lottery"
)

const problemType = "application/problem+json"

var statuses = map[lottery.Code]int{
	lottery.Malformed:       http.StatusBadRequest,
	lottery.TooLarge:        http.StatusRequestEntityTooLarge,
	lottery.Invalid:         http.StatusUnprocessableEntity,
	lottery.CodeRequired:    http.StatusUnprocessableEntity,
	lottery.CodeUnknown:     http.StatusUnprocessableEntity,
	lottery.Unauthorized:    http.StatusUnauthorized,
	lottery.Forbidden:       http.StatusForbidden,
	lottery.LevelNotAllowed: http.StatusForbidden,
	lottery.Blocked:         http.StatusForbidden,
	lottery.NotFound:        http.StatusNotFound,
	lottery.NotStarted:      http.StatusConflict,
	lottery.Paused:          http.StatusConflict,
	lottery.Ended:           http.StatusConflict,
	lottery.SoldOut:         http.StatusConflict,
	lottery.DrawLimit:       http.StatusConflict,
	lottery.WinLimit:        http.StatusConflict,
	lottery.Cooldown:        http.StatusConflict,
	lottery.CodeUsed:        http.StatusConflict,
	lottery.AwardLost:       http.StatusConflict,
	lottery.BelowAwarded:    http.StatusConflict,
	lottery.Conflict:        http.StatusConflict,
	lottery.VersionConflict: http.StatusPreconditionFailed,
	lottery.RateLimited:     http.StatusTooManyRequests,
	lottery.Overloaded:      http.StatusServiceUnavailable,
	lottery.Unavailable:     http.StatusServiceUnavailable,
	lottery.OutcomeUnknown:  http.StatusServiceUnavailable,
	lottery.Internal:        http.StatusInternalServerError,
}

// Problem is an error as RFC 9457 writes it.
type Problem struct { //nolint:errname // the RFC's word, and the schema's name
	Title    string          `json:"title"`
	Status   int             `json:"status"`
	Code     lottery.Code    `json:"code" doc:"Stable: programs may rely on it."`
	Detail   string          `json:"detail"`
	Errors   []lottery.Fault `json:"errors,omitempty" doc:"Every field at fault."`
	RetryAt  time.Time       `json:"retry_at,omitzero" doc:"When the same request may succeed."`
	Question *sheet.Question `json:"question,omitempty" doc:"Why a file was not read, and the options that answer it."`
	lottery.Phrase
}

func (p *Problem) Error() string { return p.Detail }

// GetStatus implements [huma.StatusError].
func (p *Problem) GetStatus() int { return p.Status }

// ContentType implements [huma.ContentTypeFilter].
func (p *Problem) ContentType(string) string { return problemType }

// GetHeaders implements [huma.HeadersError].
func (p *Problem) GetHeaders() http.Header {
	headers := http.Header{}
	if !p.RetryAt.IsZero() || p.Status == http.StatusTooManyRequests || p.Status == http.StatusServiceUnavailable {
		headers.Set("Retry-After", strconv.Itoa(int(max(1, math.Ceil(time.Until(p.RetryAt).Seconds())))))
	}
	if p.Status == http.StatusUnauthorized {
		headers.Set("WWW-Authenticate", "Bearer")
	}
	return headers
}

// An outage fails thousands of requests a second, for one cause.
var outageLog = rate.Sometimes{Interval: 10 * time.Second}

// ProblemOf shows of an error only what was written for the caller, and logs the rest.
func ProblemOf(err error) *Problem {
	if problem, worded := errors.AsType[*Problem](err); worded {
		return problem
	}
	coded, ok := errors.AsType[*lottery.Error](err)
	if tooLarge, isTooLarge := errors.AsType[*http.MaxBytesError](err); isTooLarge {
		coded = lottery.Errorf(lottery.TooLarge, "the body is larger than the %d bytes that this route takes", tooLarge.Limit)
	} else if !ok {
		slog.Error("a request failed", "error", err)
		coded = lottery.Errorf(lottery.Internal, "something went wrong on the server; its log has the cause")
	}
	status := statuses[coded.Code]
	if clientLeft := errors.Is(err, context.Canceled); status == http.StatusServiceUnavailable && !clientLeft {
		outageLog.Do(func() { slog.Warn("requests are being refused", "code", coded.Code, "error", err) })
	}
	question, _ := errors.AsType[*sheet.Question](err)
	return &Problem{
		Title: http.StatusText(status), Status: status, Code: coded.Code, Question: question,
		Detail: coded.Message, Phrase: coded.Phrase, Errors: coded.Faults, RetryAt: coded.RetryAt.UTC(),
	}
}

// problemOfStatus words a refusal that came from echo or huma, before any of our code ran.
func problemOfStatus(status int, detail string, causes ...error) *Problem {
	problem := &Problem{Title: http.StatusText(status), Status: status, Code: lottery.Malformed, Detail: detail}
	switch status {
	case http.StatusNotFound:
		problem.Code, problem.Detail = lottery.NotFound, "there is no such route; /docs lists them"
	case http.StatusRequestEntityTooLarge:
		problem.Code = lottery.TooLarge
	case http.StatusUnprocessableEntity:
		problem.Code = lottery.Invalid
	case http.StatusInternalServerError:
		problem.Code = lottery.Internal
	}
	for _, cause := range causes {
		if fault, ok := errors.AsType[*huma.ErrorDetail](cause); ok {
			_, field, _ := strings.Cut(fault.Location, ".")
			problem.Errors = append(problem.Errors, lottery.Fault{Field: field, Message: fault.Message})
		}
	}
	if listed := lottery.Faulty(problem.Code, problem.Errors...); listed != nil {
		problem.Detail = listed.Error()
	}
	return problem
}

// writeError answers for echo and the handlers that huma does not wrap.
func writeError(err error, c echo.Context) {
	if c.Response().Committed {
		return
	}
	var problem *Problem
	if refusal, ok := errors.AsType[*echo.HTTPError](err); ok {
		problem = problemOfStatus(refusal.Code, http.StatusText(refusal.Code))
		if refusal.Code == http.StatusMethodNotAllowed {
			problem.Detail = "this route takes only " + c.Response().Header().Get(echo.HeaderAllow)
		}
	} else {
		problem = ProblemOf(err)
	}
	maps.Copy(c.Response().Header(), problem.GetHeaders())
	c.Response().Header()[echo.HeaderCacheControl] = noStore
	body, _ := json.Marshal(problem)
	_ = c.Blob(problem.Status, problemType, append(body, '\n')) // the client has gone
}

// anyOf words a choice of names, as in "admin, support or backend".
func anyOf[Name ~string](names []Name) string {
	words := make([]string, len(names))
	for i, name := range names {
		words[i] = string(name)
	}
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " or " + words[last]
}
