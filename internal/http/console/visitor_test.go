package console_test

import (
	"bytes"
	"errors"
	"html"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
)

// visitor is a browser without a screen.
type visitor struct {
	t      testing.TB
	app    *apptest.App
	client *http.Client
}

type shown struct {
	status     int
	path, text string
	// address is where the page is, under the console.
	address string
}

func signIn(t testing.TB, app *apptest.App, key string) *visitor {
	jar, _ := cookiejar.New(nil)
	v := &visitor{t, app, &http.Client{Jar: jar}}
	v.post("/sign-in", url.Values{"tenant": {app.Tenant}, "key": {app.Own(key)}})
	return v
}

func (v *visitor) do(method, path, body string, headers ...string) shown {
	request, err := http.NewRequestWithContext(v.t.Context(), method, v.app.URL+"/console"+path, strings.NewReader(body))
	require.NoError(v.t, err)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := v.client.Do(request)
	require.NoError(v.t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	require.NoError(v.t, err)
	return shown{response.StatusCode, response.Request.URL.Path, string(text), strings.TrimPrefix(response.Request.URL.RequestURI(), "/console")}
}

func (v *visitor) get(path string) shown { return v.do(http.MethodGet, path, "") }

func (v *visitor) post(path string, form url.Values, headers ...string) shown {
	return v.do(http.MethodPost, path, form.Encode(), append(headers, "Content-Type", "application/x-www-form-urlencoded")...)
}

// via returns the same browser, whose next requests reach another process.
func (v *visitor) via(other *apptest.App) *visitor { return &visitor{v.t, other, v.client} }

// upload sends a file from the page of a campaign's imports.
func (v *visitor) upload(campaign, target, text string) shown {
	path := "/campaigns/" + campaign + "/imports"
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	require.NoError(v.t, errors.Join(form.WriteField("page", "/console"+path), form.WriteField("target", target)))
	file, _ := form.CreateFormFile("file", "codes.csv")
	_, _ = io.WriteString(file, text)
	require.NoError(v.t, form.Close())
	return v.do(http.MethodPost, path, body.String(), "Content-Type", form.FormDataContentType())
}

var controls = regexp.MustCompile(`(?s)<input[^>]* name="([^"]+)"([^>]*) value="([^"]*)"([^>]*)>|<select[^>]* name="([^"]+)"[^>]*>.*?value="([^"]*)" selected|<textarea[^>]* name="([^"]+)"[^>]*>\n(.*?)</textarea>`)

// formOf returns what a browser would send of a page's form.
func formOf(page shown) url.Values {
	form := url.Values{}
	for _, m := range controls.FindAllStringSubmatch(page.text, -1) {
		if !strings.Contains(m[2], "checkbox") || strings.Contains(m[4], "checked") {
			form.Set(m[1]+m[5]+m[7], html.UnescapeString(m[3]+m[6]+m[8]))
		}
	}
	return form
}

func with(form url.Values, pairs ...string) url.Values {
	for i := 0; i < len(pairs); i += 2 {
		form.Set(pairs[i], pairs[i+1])
	}
	return form
}
