package api

import (
	"context"
	"fmt"
	"net/http"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humaecho"
)

// operation describes a route under /v1/{tenant}, given as "GET /campaigns/{id}".
func operation(who access, id, pattern, summary string) huma.Operation {
	method, path, _ := strings.Cut(pattern, " ")
	op := huma.Operation{
		OperationID: id, Method: method, Path: "/v1/{tenant}" + path, Summary: summary, Tags: []string{"Players"},
		Parameters: []*huma.Param{pathParameter("tenant")},
		Metadata:   map[string]any{"access": who},
	}
	if takesTest(op.Method, op.Path) {
		op.Parameters = append(op.Parameters, testParameter)
	}
	switch {
	case who.player:
		op.Security = []map[string][]string{{"player": {}}}
	case who.roles != nil:
		op.Security = []map[string][]string{{"key": {}}}
		op.Tags, op.Description = []string{"Admins"}, fmt.Sprintf("Roles: %v.", who.roles)
	}
	return op
}

func pathParameter(name string) *huma.Param {
	return &huma.Param{Name: name, In: "path", Required: true, Schema: &huma.Schema{Type: huma.TypeString}}
}

// route serves an operation to those who may call it. huma reads the path, the query
// and the headers. A body is read by [routeJSON] or by the handler.
func route[In, Out any](s *server, op huma.Operation, handle func(context.Context, *caller, *In) (*Out, error)) {
	// huma would read and validate a body that it was told of.
	ownBody := op.RequestBody
	op.RequestBody = nil
	op.Middlewares = huma.Middlewares{func(ctx huma.Context, next func(huma.Context)) {
		c := humaecho.UnwrapV4(ctx)
		ctx.SetHeader("Cache-Control", "no-store")
		from, err := s.admit(c, op.Metadata["access"].(access))
		if err == nil && from.role != "" {
			if err = checkQuery(c.QueryString(), ctx.Operation()); err == nil {
				err = s.enterTest(from)
			}
		}
		if err != nil {
			writeError(err, c)
		} else {
			next(huma.WithValue(ctx, callerKey{}, from))
		}
	}}
	huma.Register(s.huma, op, func(ctx context.Context, in *In) (*Out, error) {
		from := callerOf(ctx)
		if from.role == "" {
			leave, err := s.gates.visitors.Enter(ctx, from.tenant)
			if err != nil {
				return nil, ProblemOf(err)
			}
			defer leave()
		}
		out, err := handle(ctx, from, in)
		if err != nil {
			return nil, ProblemOf(err)
		}
		return out, nil
	})
	if path := s.huma.OpenAPI().Paths[op.Path]; ownBody != nil {
		map[string]*huma.Operation{http.MethodPost: path.Post, http.MethodPut: path.Put}[op.Method].RequestBody = ownBody
	}
}

// content describes a JSON body for the routes that read or write it themselves.
func content[T any](s *server, mediaType string) map[string]*huma.MediaType {
	schema := s.huma.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[T](), true, "")
	return map[string]*huma.MediaType{mediaType: {Schema: schema}}
}

// reply is a JSON answer with nothing else to it.
type reply[T any] struct{ Body T }

// InCampaign is the path of a route about one campaign.
type InCampaign struct {
	ID string `path:"id" doc:"The campaign's id."`
}
