package api

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"time"

	"tombola/internal/service/webhook"
	"tombola/lottery"
)

// Endpoint is an address at which the tenant receives webhooks.
type Endpoint struct {
	ID        lottery.ID          `json:"id"`
	URL       string              `json:"url"`
	Events    []lottery.EventType `json:"events" nullable:"false"`
	Secret    string              `json:"secret,omitempty" doc:"Signs the webhooks. It is shown only when the endpoint is created."`
	CreatedAt time.Time           `json:"created_at"`
	Waiting   int64               `json:"waiting" doc:"Events in the outbox, which are not yet in the delivery log."`
}

// NewEndpoint asks for an endpoint.
type NewEndpoint struct {
	URL    string              `json:"url"`
	Events []lottery.EventType `json:"events,omitempty" doc:"The types of event to send. Omitted: all of them."`
}

// Delivery is one event on its way to one endpoint.
type Delivery struct {
	ID          lottery.ID            `json:"id" doc:"The webhook-id of every attempt."`
	Type        lottery.EventType     `json:"type"`
	Timestamp   time.Time             `json:"timestamp" doc:"When the event happened."`
	Campaign    string                `json:"campaign"`
	Test        bool                  `json:"test,omitempty" doc:"It comes from the test of a draft."`
	Prize       string                `json:"prize,omitempty"`
	Award       *lottery.ID           `json:"award,omitempty"`
	State       lottery.DeliveryState `json:"state" enum:"queued,retrying,delivered,failed"`
	Attempts    int                   `json:"attempts"`
	AttemptedAt time.Time             `json:"attempted_at,omitzero"`
	Status      int                   `json:"status,omitempty" doc:"The receiver's HTTP status at the last attempt."`
	Failure     string                `json:"failure,omitempty" doc:"What went wrong at the last attempt."`
	Cause       lottery.Phrase        `json:"cause,omitzero" doc:"Names the failure."`
	RetryAt     time.Time             `json:"retry_at,omitzero"`
}

// InEndpoint is the path of a route about one endpoint.
type InEndpoint struct {
	Endpoint lottery.ID `path:"endpoint" doc:"The endpoint's id."`
}

type deliveriesRequest struct {
	InEndpoint
	Paging
	State lottery.DeliveryState `query:"state" enum:"queued,retrying,delivered,failed"`
}

type redeliverRequest struct {
	InEndpoint
	Delivery lottery.ID `path:"delivery" doc:"The delivery's id."`
}

func (s *server) routeWebhooks() {
	create := operation(admins, "create-endpoint", "POST /admin/webhooks", "Add a webhook endpoint")
	create.DefaultStatus = http.StatusCreated
	routeJSON(s, create, maxBody, func(ctx context.Context, from *caller, _ *struct{}, asked NewEndpoint) (*reply[Endpoint], error) {
		endpoint, err := s.Webhooks.Create(ctx, from.tenant, asked.URL, asked.Events)
		if err != nil {
			return nil, err
		}
		return &reply[Endpoint]{Endpoint(*endpoint)}, nil
	})

	route(s, operation(admins, "list-endpoints", "GET /admin/webhooks", "List the webhook endpoints, the oldest first"),
		func(ctx context.Context, from *caller, in *Paging) (*reply[Page[Endpoint]], error) {
			endpoints, err := s.Webhooks.Endpoints(ctx, from.tenant) // A tenant has few, so they are paged here.
			endpoints = slices.DeleteFunc(endpoints, func(e lottery.Endpoint) bool { return endpointCursor(e) <= in.After })
			return pageOf(*in, endpoints, func(e lottery.Endpoint) Endpoint { return Endpoint(e) }, endpointCursor), err
		})

	route(s, operation(admins, "delete-endpoint", "DELETE /admin/webhooks/{endpoint}", "Delete a webhook endpoint and its log"),
		func(ctx context.Context, from *caller, in *InEndpoint) (*struct{}, error) {
			return nil, s.Webhooks.Delete(ctx, from.tenant, in.Endpoint)
		})

	route(s, operation(admins, "list-deliveries", "GET /admin/webhooks/{endpoint}/deliveries", "Read an endpoint's delivery log, the latest first"),
		func(ctx context.Context, from *caller, in *deliveriesRequest) (*reply[Page[Delivery]], error) {
			after, err := in.afterNumber()
			if err != nil {
				return nil, err
			}
			deliveries, err := s.Webhooks.Deliveries(ctx, from.tenant, in.Endpoint, in.State, after, in.fetch())
			return pageOf(in.Paging, deliveries, deliveryOf, deliveryCursor), err
		})

	redeliver := operation(admins, "redeliver", "POST /admin/webhooks/{endpoint}/deliveries/{delivery}/redeliver", "Send a delivery again")
	redeliver.DefaultStatus = http.StatusAccepted
	route(s, redeliver, func(ctx context.Context, from *caller, in *redeliverRequest) (*struct{}, error) {
		return nil, s.Webhooks.Redeliver(ctx, from.tenant, in.Endpoint, in.Delivery)
	})
}

// endpointCursor sorts as the endpoints do, and still does once its own is deleted.
func endpointCursor(endpoint lottery.Endpoint) string {
	return fmt.Sprintf("%019d_%s", endpoint.CreatedAt.UnixMicro(), endpoint.ID)
}

func deliveryCursor(delivery lottery.Delivery) string { return strconv.FormatInt(delivery.Number, 10) }

func deliveryOf(delivery lottery.Delivery) Delivery {
	event, last := delivery.Event, delivery.Last
	return Delivery{
		ID: delivery.ID, Type: event.Type, Timestamp: event.At, Campaign: event.Campaign, Test: event.Test, Prize: event.Prize, Award: event.Award,
		State: last.State, Attempts: delivery.Attempts, AttemptedAt: last.At, Status: last.Status, RetryAt: last.RetryAt,
		Failure: last.Failure, Cause: webhook.PhraseOf(last),
	}
}
