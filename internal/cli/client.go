package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tombola/lottery/api"
	"tombola/lottery/auth"
)

// remoteFlags finds the running service that an admin command talks to. Those
// commands use the HTTP API, so that roles and history have one path.
type remoteFlags struct {
	configFlags
	url, tenant string
}

func (f *remoteFlags) add(command *cobra.Command) {
	f.configFlags.add(command)
	command.Flags().StringVar(&f.url, "url", os.Getenv("TOMBOLA_URL"), "the service; its key comes from TOMBOLA_KEY (default: both from the config)")
	command.Flags().StringVar(&f.tenant, "tenant", os.Getenv("TOMBOLA_TENANT"), "the tenant, if there are several")
}

// client calls one tenant's admin routes.
type client struct{ base, tenant, key string }

// client takes from the config whatever the flags and the environment leave open.
func (f *remoteFlags) client() (*client, error) {
	url, tenantID, key := f.url, f.tenant, os.Getenv("TOMBOLA_KEY")
	if url != "" && f.path == "" && (tenantID == "" || key == "") {
		return nil, errors.New("with --url, give --tenant and set TOMBOLA_KEY, or name a --config that has them")
	}
	if url == "" || tenantID == "" || key == "" {
		cfg, err := f.load()
		if err != nil {
			return nil, err
		}
		tenant, err := chooseTenant(cfg, tenantID)
		if err != nil {
			return nil, err
		}
		if i := slices.IndexFunc(tenant.Keys, func(key auth.Key) bool { return key.Role == auth.Admin }); i >= 0 {
			key = cmp.Or(key, tenant.Keys[i].Secret)
		}
		url, tenantID = cmp.Or(url, baseURL(cfg.Listen)), tenant.ID
	}
	return &client{base: strings.TrimRight(url, "/") + "/v1/" + tenantID + "/admin", tenant: tenantID, key: key}, nil
}

// send returns the body of a successful answer, which the caller must close.
// A refusal is an [*api.Problem].
func (c *client) send(ctx context.Context, method, path, contentType string, body io.Reader) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(ctx, method, c.base+path, body)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+c.key)
	request.Header.Set("Content-Type", contentType)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, fmt.Errorf("%w; is tombola running?", err)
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
