package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"

	"github.com/natefinch/atomic"

	"tombola/internal/http/api"
)

// client calls one tenant's admin routes.
type client struct{ url, tenant, key string }

func campaignPath(campaign string) string { return "/campaigns/" + url.PathEscape(campaign) }

func prizePath(campaign, prize string) string {
	return campaignPath(campaign) + "/prizes/" + url.PathEscape(prize)
}

// send returns the body of a successful answer, which the caller must close.
// A refusal is an [*api.Problem].
func (c *client) send(ctx context.Context, method, path, contentType string, body io.Reader) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(ctx, method, c.url+"/v1/"+c.tenant+"/admin"+path, body)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+c.key)
	request.Header.Set("Content-Type", contentType)
	response, err := http.DefaultClient.Do(request)
	if unreadable, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, unreadable.Err
	} else if err != nil && ctx.Err() == nil {
		return nil, fmt.Errorf("%w; is tombola running?", err)
	} else if err != nil {
		return nil, errors.New("interrupted before the answer came; the service may still carry the request out")
	}
	if response.StatusCode < http.StatusMultipleChoices {
		return response.Body, nil
	}
	defer response.Body.Close()
	var problem api.Problem
	if json.NewDecoder(response.Body).Decode(&problem) != nil || problem.Detail == "" {
		return nil, fmt.Errorf("%s answered %s", request.URL.Host, response.Status)
	}
	return nil, &problem
}

// call is send for a JSON answer.
func (c *client) call(ctx context.Context, method, path, contentType string, body io.Reader, answer any) error {
	reply, err := c.send(ctx, method, path, contentType, body)
	if err != nil {
		return err
	}
	defer reply.Close()
	return json.NewDecoder(reply).Decode(answer)
}

// download writes a route's file to standard output, or else to the named file, which gets its name only once it is whole.
func (c *client) download(ctx context.Context, path, output string) error {
	file, err := c.send(ctx, http.MethodGet, path, "", nil)
	if err != nil {
		return err
	}
	defer file.Close()
	if output != "" {
		if err := atomic.WriteFile(output, file); err != nil {
			return fmt.Errorf("%s was not written: %w", output, cmp.Or(context.Cause(ctx), err))
		}
		return nil
	}
	_, err = io.Copy(os.Stdout, file)
	if _, unwritable := errors.AsType[*fs.PathError](err); err == nil || unwritable {
		return err
	}
	return fmt.Errorf("the file was cut off, so discard it and run this again: %w", cmp.Or(context.Cause(ctx), fmt.Errorf("%w; the service's log may say why", err)))
}
