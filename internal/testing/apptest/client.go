package apptest

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"tombola/lottery"
)

var client = &http.Client{Timeout: Patience, Transport: &http.Transport{MaxIdleConnsPerHost: 256}}

// Reply is the answer to a request. Its status is 0 if none came, and its body then says why.
type Reply struct {
	t      testing.TB
	Status int
	Header http.Header
	Body   string
}

// Call sends a request with a bearer token, a body, and headers as names and
// values. It may be called from any goroutine.
func (a *App) Call(method, path, bearer, body string, headers ...string) Reply {
	failed := func(err error) Reply { return Reply{t: a.t, Body: err.Error()} }
	request, err := http.NewRequestWithContext(a.t.Context(), method, a.URL+path, strings.NewReader(body))
	if err != nil {
		return failed(err)
	}
	if bearer != "" {
		request.Header.Set("Authorization", "Bearer "+bearer)
	}
	if body != "" {
		request.Header.Set("Content-Type", "application/json")
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := client.Do(request)
	if err != nil {
		return failed(err)
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		return failed(err)
	}
	return Reply{t: a.t, Status: response.StatusCode, Header: response.Header, Body: string(text)}
}

// Admin sends a request to a path under the tenant's admin routes, with its admin key.
func (a *App) Admin(method, path, body string, headers ...string) Reply {
	return a.Call(method, "/v1/"+a.Tenant+"/admin"+path, a.Own(AdminKey), body, headers...)
}

// Get returns the value at a gjson path in the body.
func (r Reply) Get(path string) gjson.Result { return gjson.Get(r.Body, path) }

// Code returns the error's code, or nothing.
func (r Reply) Code() lottery.Code { return lottery.Code(r.Get("code").String()) }

// Outcome returns win or lose for a draw, and otherwise the error's code.
func (r Reply) Outcome() string {
	switch r.Status {
	case http.StatusOK:
		return r.Get("outcome").String()
	case 0:
		return r.Body
	}
	return string(r.Code())
}

// Expect fails the test unless the reply has the status.
func (r Reply) Expect(status int) Reply {
	r.t.Helper()
	require.Equal(r.t, status, r.Status, r.Body)
	return r
}

// Refused fails the test unless the reply is a problem with the status and the code.
func (r Reply) Refused(status int, code lottery.Code) Reply {
	r.t.Helper()
	require.Equal(r.t, code, r.Expect(status).Code(), r.Body)
	require.Equal(r.t, "application/problem+json", r.Header.Get("Content-Type"))
	return r
}

// Into fails the test unless the reply is a 200, and decodes it.
func (r Reply) Into(value any) {
	r.t.Helper()
	require.NoError(r.t, json.Unmarshal([]byte(r.Expect(http.StatusOK).Body), value))
}

// Replies is the answers to many requests.
type Replies []Reply

// Outcomes counts the replies by [Reply.Outcome].
func (replies Replies) Outcomes() map[string]int {
	counts := map[string]int{}
	for _, reply := range replies {
		counts[reply.Outcome()]++
	}
	return counts
}

// Count counts the values that the replies have at a gjson path.
func (replies Replies) Count(path string) map[string]int {
	counts := map[string]int{}
	for _, reply := range replies {
		if value := reply.Get(path); value.Exists() {
			counts[value.String()]++
		}
	}
	return counts
}
