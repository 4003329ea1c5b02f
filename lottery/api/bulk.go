package api

import (
	"github.com/danielgtaylor/huma/v2"
	"github.com/labstack/echo/v4"
	"github.com/tidwall/gjson"

	"tombola/lottery"
)

const (
	// maxItems is the most orders in one request.
	maxItems = lottery.MaxGrantOrders
	// maxBulkBody has room for that many of the longest ids and keys.
	maxBulkBody = 4 << 20
)

// Items is many orders, or their results in the same order.
type Items[T any] struct {
	Items []T `json:"items" maxItems:"1000" nullable:"false"`
}

// Failure stands for the result of an order that failed.
type Failure struct {
	Error *Problem `json:"error"`
}

// bulkOperation describes a route whose body is one order or [Items] of them.
func bulkOperation[Order, Result any](s *server, id, pattern, summary string) huma.Operation {
	schemas := func(one, many map[string]*huma.MediaType) map[string]*huma.MediaType {
		either := []*huma.Schema{one[echo.MIMEApplicationJSON].Schema, many[echo.MIMEApplicationJSON].Schema}
		return map[string]*huma.MediaType{echo.MIMEApplicationJSON: {Schema: &huma.Schema{AnyOf: either}}}
	}
	op := operation(backends, id, pattern, summary)
	op.Description += " Send one order, or many as `items`. Each of those succeeds or fails alone; one that fails is answered with `{\"error\": problem}`."
	op.RequestBody = &huma.RequestBody{
		Required: true,
		Content:  schemas(content[Order](s, echo.MIMEApplicationJSON), content[Items[Order]](s, echo.MIMEApplicationJSON)),
	}
	op.Responses = map[string]*huma.Response{"200": {
		Description: "The result, or the results as items.",
		Content:     schemas(content[Result](s, echo.MIMEApplicationJSON), content[Items[Result]](s, echo.MIMEApplicationJSON)),
	}}
	return op
}

// bulk is a request's orders, on their way to becoming its reply.
type bulk[Order any] struct {
	// orders holds those that could be read, and places their positions in the request.
	orders []Order
	places []int

	single  bool
	results []any
}

// readBulk reads one order or many. For each field of an order it calls set, which may use [readText] and [readCount].
func readBulk[Order any](from *caller, blank Order, set func(order *Order, field string, value gjson.Result) error) (*bulk[Order], error) {
	items, single, err := readItems(from)
	if err != nil {
		return nil, err
	}
	b := &bulk[Order]{single: single, results: make([]any, len(items)), orders: make([]Order, 0, len(items))}
	for place, item := range items {
		b.orders = append(b.orders, blank)
		if err := readFields(item, &b.orders[len(b.places)], set); err != nil {
			b.orders, b.results[place] = b.orders[:len(b.places)], Failure{problemOf(err)}
		} else {
			b.places = append(b.places, place)
		}
	}
	return b, nil
}

func (b *bulk[Order]) succeed(order int, result any) { b.results[b.places[order]] = result }

func (b *bulk[Order]) fail(order int, err error) {
	b.results[b.places[order]] = Failure{problemOf(err)}
}

// reply answers a single order as any other route does, with its own status.
func (b *bulk[Order]) reply() (*reply[any], error) {
	if !b.single {
		return &reply[any]{Items[any]{b.results}}, nil
	}
	if failure, failed := b.results[0].(Failure); failed {
		return nil, failure.Error
	}
	return &reply[any]{b.results[0]}, nil
}

func readItems(from *caller) (items []gjson.Result, single bool, err error) {
	body, err := readJSON(from, maxBulkBody)
	if err != nil {
		return nil, false, err
	}
	list := body.Get("items")
	if !list.Exists() {
		return []gjson.Result{body}, true, nil
	}
	if !list.IsArray() {
		return nil, false, invalid("items", "must be a list")
	}
	list.ForEach(func(_, item gjson.Result) bool {
		items = append(items, item)
		return len(items) <= maxItems
	})
	if len(items) > maxItems {
		return nil, false, lottery.Errorf(lottery.TooLarge, "there are more than %d items; send them in several requests", maxItems)
	}
	return items, false, nil
}
