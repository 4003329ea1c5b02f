package api

import (
	"embed"
	"net/http"
	"reflect"
	"strings"
	"sync"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humaecho"
	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"
	swaggerui "github.com/swaggo/files/v2"

	"tombola/internal/service/webhook"
	"tombola/lottery"
)

//go:embed docs
var docsPage embed.FS

const schemaPrefix = "#/components/schemas/"

const docsPolicy = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'"

func init() {
	// huma takes its error model only through this variable.
	huma.NewError = func(status int, detail string, causes ...error) huma.StatusError {
		return problemOfStatus(status, detail, causes...)
	}
}

// newDocumentedAPI serves /openapi.json, and at /docs a page for it that needs no internet.
func newDocumentedAPI(router *echo.Echo, version string) huma.API {
	config := huma.DefaultConfig("tombola", version)
	config.OpenAPIPath, config.DocsPath, config.SchemasPath, config.CreateHooks = "", "", "", nil
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{
		"player": {Type: "http", Scheme: "bearer", BearerFormat: "JWT", Description: "A token that your site signs, with sub, exp and optionally level."},
		"key":    {Type: "http", Scheme: "bearer", Description: "One of the tenant's keys."},
	}
	config.Servers = []*huma.Server{{URL: "/", Description: "The tombola that serves this document."}}
	config.Tags = []*huma.Tag{
		{Name: "Players", Description: "For a player's browser or app."},
		{Name: "Admins", Description: "For staff and your own servers, with one of the tenant's keys."},
		{Name: "Operations", Description: "For load balancers and monitors."},
	}
	config.OnAddOperation = append(config.OnAddOperation, completeOperation)

	schemas := huma.NewMapRegistry(schemaPrefix, schemaName)
	config.Components.Schemas = schemas
	schemas.RegisterTypeAlias(reflect.TypeFor[Text](), reflect.TypeFor[textSchema]())
	schemas.RegisterTypeAlias(reflect.TypeFor[lottery.Code](), reflect.TypeFor[codeSchema]())
	schemas.RegisterTypeAlias(reflect.TypeFor[lottery.EventType](), reflect.TypeFor[eventSchema]())
	schemas.RegisterTypeAlias(reflect.TypeFor[lottery.Limit](), reflect.TypeFor[limitSchema]())
	schemas.RegisterTypeAlias(reflect.TypeFor[lottery.Percent](), reflect.TypeFor[percentSchema]())
	schemas.RegisterTypeAlias(reflect.TypeFor[definitionText](), reflect.TypeFor[lottery.Definition]())
	schemas.RegisterTypeAlias(reflect.TypeFor[lottery.Metadata](), reflect.TypeFor[map[string]any]())
	schemas.RegisterTypeAlias(reflect.TypeFor[lottery.Decimal](), reflect.TypeFor[float64]())
	config.Webhooks = describeWebhooks(schemas)

	docs := router.Group("/docs", middleware.SecureWithConfig(middleware.SecureConfig{ContentSecurityPolicy: docsPolicy, ContentTypeNosniff: "nosniff"}))
	docs.Match([]string{http.MethodGet, http.MethodHead}, "", echo.StaticFileHandler("docs/index.html", docsPage))
	docs.FileFS("/start.js", "docs/start.js", docsPage)
	docs.FileFS("/ui/swagger-ui.css", "swagger-ui.css", swaggerui.FS)
	docs.FileFS("/ui/swagger-ui-bundle.js", "swagger-ui-bundle.js", swaggerui.FS)
	serveDocument(router, config.OpenAPI)
	return humaecho.NewV4(router, config)
}

// serveDocument stands in for huma's own routes, in which two first requests race to keep the text.
func serveDocument(router *echo.Echo, document *huma.OpenAPI) {
	serve := func(name, format string, write func() ([]byte, error)) {
		written := sync.OnceValues(write)
		router.Match([]string{http.MethodGet, http.MethodHead}, name+"."+format, func(c echo.Context) error {
			text, err := written()
			if err != nil {
				return err
			}
			return c.Blob(http.StatusOK, "application/openapi+"+format, text)
		})
	}
	serve("/openapi", "json", document.MarshalJSON)
	serve("/openapi", "yaml", document.YAML)
	serve("/openapi-3.0", "json", document.Downgrade)
	serve("/openapi-3.0", "yaml", document.DowngradeYAML)
}

// completeOperation states what holds for every operation: any error is a [Problem], and one that names no credentials needs none.
func completeOperation(document *huma.OpenAPI, op *huma.Operation) {
	if op.Security == nil {
		op.Security = []map[string][]string{}
	}
	for _, parameter := range op.Parameters {
		parameter.Schema.PatternDescription = "" // It is huma's own keyword, whose message is already made.
	}
	problem := map[string]*huma.MediaType{problemType: {Schema: schemaOf[Problem](document.Components.Schemas)}}
	delete(op.Responses, "default")
	op.Responses["4XX"] = &huma.Response{Description: "The request was refused; `code` says why.", Content: problem}
	op.Responses["5XX"] = &huma.Response{Description: "It failed, and may be sent again. Only with `outcome_unknown` may a draw have been spent.", Content: problem}
}

func describeWebhooks(schemas huma.Registry) map[string]*huma.PathItem {
	header := func(name, description string) *huma.Param {
		return &huma.Param{Name: name, In: "header", Required: true, Description: description, Schema: &huma.Schema{Type: huma.TypeString}}
	}
	headers := []*huma.Param{
		header("webhook-id", "The same in every attempt to deliver the event."),
		header("webhook-timestamp", "The time of this attempt, in Unix seconds."),
		header("webhook-signature", "Check it with a Standard Webhooks library and the endpoint's secret."),
	}
	body := map[string]*huma.MediaType{echo.MIMEApplicationJSON: {Schema: schemaOf[webhook.Payload](schemas)}}
	responses := map[string]*huma.Response{
		"2XX":     {Description: "The event is delivered."},
		"410":     {Description: "The delivery fails, with no retry."},
		"default": {Description: "It is sent again later."},
	}
	events := map[string]*huma.PathItem{}
	for _, event := range lottery.EventTypes {
		events[string(event)] = &huma.PathItem{Post: &huma.Operation{
			OperationID: "on-" + strings.NewReplacer(".", "-", "_", "-").Replace(string(event)), Summary: "The event " + string(event),
			Description: "`data.award` comes with the events of an award, and `data.prize` with those and the events of a prize.",
			Security:    []map[string][]string{}, Parameters: headers,
			RequestBody: &huma.RequestBody{Required: true, Content: body}, Responses: responses,
		}}
	}
	return events
}
