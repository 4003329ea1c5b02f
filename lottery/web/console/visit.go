package console

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/labstack/echo/v4"

	"tombola/lottery/api"
	"tombola/lottery/auth"
	"tombola/lottery/web"
)

// visit is one request by somebody who has signed in.
type visit struct {
	echo.Context
	console *Console
	tenant  string
	key     auth.Key
	// campaign is the one that the page is about, once it has been read.
	campaign *api.Campaign
}

// page is what every template is given.
type page struct {
	Tenant string
	Staff  auth.Staff
	// Here is the page's own path, and Query its parameters.
	Here     string
	Query    url.Values
	Campaign *api.Campaign
	// Done says what the last action did.
	Done string
	Data any
}

func (p page) IsAdmin() bool   { return p.Staff.Role == auth.Admin }
func (p page) MayFulfil() bool { return p.Staff.Role != auth.Support }

// Base is the path of the campaign's pages.
func (p page) Base() string { return Path + "/campaigns/" + p.Campaign.Definition.ID }

// With returns the page's own address with one parameter changed.
func (p page) With(name, value string) string {
	query, _ := url.ParseQuery(p.Query.Encode())
	query.Del("done")
	query.Set(name, value)
	return p.Here + "?" + query.Encode()
}

func (v *visit) render(status int, name string, data any) error {
	done, _ := v.console.site.Messages(v).Format("done."+v.QueryParam("done"),
		"count", wholeNumber(v.QueryParam("count")), "skipped", wholeNumber(v.QueryParam("skipped")))
	return v.console.site.Render(v, status, web.Policy{}, name, page{
		Tenant: v.tenant, Staff: auth.Staff{Name: v.key.Name, Role: v.key.Role},
		Here: v.Request().URL.Path, Query: v.QueryParams(), Campaign: v.campaign, Done: done, Data: data,
	})
}

// done sends the browser on after an action, with the names and values of a query.
func (v *visit) done(path string, query ...string) error {
	return v.Redirect(http.StatusSeeOther, Path+withQuery(path, query...))
}

// withQuery adds the names and values to a path, leaving out empty values.
func withQuery(path string, pairs ...string) string {
	query := url.Values{}
	for i := 0; i < len(pairs); i += 2 {
		if pairs[i+1] != "" {
			query.Set(pairs[i], pairs[i+1])
		}
	}
	return path + "?" + query.Encode()
}

// param returns a parameter of the page's path, fit for the path of a route.
func (v *visit) param(name string) string { return url.PathEscape(v.Param(name)) }

// campaignPath is the campaign's path, under the console and under the admin routes alike.
func (v *visit) campaignPath() string { return "/campaigns/" + v.param("id") }

func (v *visit) readCampaign() error { return v.get(v.campaignPath(), &v.campaign) }

func (v *visit) form() (url.Values, error) {
	request := v.Request()
	request.Body = http.MaxBytesReader(v.Response(), request.Body, maxFormBytes)
	err := request.ParseForm()
	return request.PostForm, err
}

// get reads an admin route.
func (v *visit) get(path string, answer any) error {
	return v.call(v.request(http.MethodGet, path, nil), answer)
}

// send calls an admin route with a body in JSON, unless that is nil.
func (v *visit) send(method, path string, body, answer any) error {
	return v.call(v.jsonRequest(method, path, body), answer)
}

func (v *visit) jsonRequest(method, path string, body any) *http.Request {
	if body == nil {
		return v.request(method, path, nil)
	}
	text, _ := json.Marshal(body) // it is made of texts and numbers
	request := v.request(method, path, bytes.NewReader(text))
	request.Header.Set("Content-Type", echo.MIMEApplicationJSON)
	return request
}

func (v *visit) request(method, path string, body io.Reader) *http.Request {
	if body == nil {
		body = http.NoBody
	}
	// Every part of the path is escaped, so it parses.
	request, _ := http.NewRequestWithContext(api.FromConsole(v.Request().Context()), method, "/v1/"+v.tenant+"/admin"+path, body)
	request.RemoteAddr = v.Request().RemoteAddr
	request.Header.Set("Authorization", "Bearer "+v.key.Secret)
	return request
}

// call serves a request of the API and decodes its answer, unless that is nil. A refusal is an [*api.Problem].
func (v *visit) call(request *http.Request, answer any) error {
	reply := &recorder{connection: v.Response(), header: http.Header{}}
	v.console.api.ServeHTTP(reply, request)
	if strings.Contains(reply.header.Get("Content-Type"), "problem") {
		var problem api.Problem
		if err := json.Unmarshal(reply.Bytes(), &problem); err != nil {
			return err
		}
		return &problem
	}
	if answer == nil {
		return nil
	}
	return json.Unmarshal(reply.Bytes(), answer)
}

// recorder keeps the API's answer from the browser.
type recorder struct {
	bytes.Buffer
	connection http.ResponseWriter
	header     http.Header
}

func (r *recorder) Header() http.Header { return r.header }
func (r *recorder) WriteHeader(int)     {}

// Unwrap lets a long import extend the deadlines of the browser's connection.
func (r *recorder) Unwrap() http.ResponseWriter { return r.connection }
