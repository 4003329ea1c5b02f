package ledger

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"tombola/lottery"
	"tombola/store/ledger/internal/db"
)

// webhookPoolSize bounds what deliveries can take of PostgreSQL, however many wait.
const webhookPoolSize = 4

// Webhooks is the ledger's endpoints, outbox and delivery log. It has a pool of
// its own, so that a backlog of events holds up neither draws nor admins.
type Webhooks struct {
	// Pool is for the job queue, whose tables are beside the ledger's.
	Pool    *pgxpool.Pool
	durable *durablePool
	queries *db.Queries
}

// AddEndpoint saves the endpoint and fills in its id and time. It reports false
// if the tenant has the most that it may.
func (w *Webhooks) AddEndpoint(ctx context.Context, tenant string, endpoint *lottery.Endpoint, most int64) (bool, error) {
	// The endpoint must get no campaign.started for a campaign that is already open.
	if err := w.announceStarts(ctx, tenant); err != nil {
		return false, err
	}
	err := transact(ctx, w.durable, func(_ pgx.Tx, queries *db.Queries) error {
		if err := queries.LockEndpointsOfTenant(ctx, tenant); err != nil {
			return err
		}
		row, err := queries.InsertEndpoint(ctx, db.InsertEndpointParams{
			Tenant: tenant, Url: endpoint.URL, Events: retyped[string](endpoint.Events), Secret: endpoint.Secret, Most: most,
		})
		endpoint.ID, endpoint.CreatedAt = row.ID, row.CreatedAt.UTC()
		return err
	})
	if errors.Is(err, pgx.ErrNoRows) {
		return false, nil
	}
	return err == nil, failed(err)
}

// Endpoints returns the tenant's endpoints, the oldest first, without their secrets.
func (w *Webhooks) Endpoints(ctx context.Context, tenant string) ([]lottery.Endpoint, error) {
	rows, err := w.queries.EndpointsOfTenant(ctx, tenant)
	endpoints := make([]lottery.Endpoint, len(rows))
	for i, row := range rows {
		endpoints[i] = lottery.Endpoint{
			ID: row.ID, URL: row.Url, Events: retyped[lottery.EventType](row.Events), CreatedAt: row.CreatedAt.UTC(), Waiting: row.Waiting,
		}
	}
	return endpoints, failed(err)
}

// DeleteEndpoint stops everything for an endpoint. Its rows stay until [Webhooks.PurgeEndpoint].
func (w *Webhooks) DeleteEndpoint(ctx context.Context, tenant string, id lottery.ID) error {
	return found(transact(ctx, w.durable, func(_ pgx.Tx, queries *db.Queries) error {
		_, err := queries.DeleteEndpoint(ctx, tenant, id)
		return err
	}), "endpoint")
}

// DeletedEndpoints returns a few of the endpoints that were deleted before the time and are not yet purged.
func (w *Webhooks) DeletedEndpoints(ctx context.Context, before time.Time) ([]lottery.ID, error) {
	ids, err := w.queries.DeletedEndpoints(ctx, before)
	return ids, failed(err)
}

// PurgeEndpoint removes a batch of a deleted endpoint's rows, or the endpoint itself if it has none.
func (w *Webhooks) PurgeEndpoint(ctx context.Context, id lottery.ID, batch int64) error {
	return failed(w.queries.PurgeEndpoint(ctx, id, batch))
}

func retyped[To, From ~string](words []From) []To {
	converted := make([]To, len(words))
	for i, word := range words {
		converted[i] = To(word)
	}
	return converted
}
