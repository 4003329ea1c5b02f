// Package console is the pages on which staff run their campaigns. Every page
// calls the HTTP API, in process and with the visitor's own key, so that roles,
// validation and history have one path. Every form is sent through [visit.once].
package console

import (
	"embed"
	"net/http"
	"sync/atomic"

	"github.com/labstack/echo/v4"

	"tombola/internal/http/auth"
	"tombola/internal/http/web"
)

// Path is where the console is served.
const Path = "/console"

//go:embed static templates messages
var files embed.FS

// Console serves the pages.
type Console struct {
	site      *web.Site
	directory *auth.Directory
	store     Store
	api       http.Handler
	// keys holds each tenant's keys, which sign its sessions.
	keys atomic.Pointer[map[string][]auth.Key]
}

// New returns a console that admits the holders of the directory's keys.
func New(directory *auth.Directory, store Store) *Console {
	return &Console{site: web.NewSite(files, "/assets/console", templateFuncs), directory: directory, store: store}
}

// SetTenants follows the config. A key that it leaves out loses its sessions.
func (con *Console) SetTenants(tenants []auth.Tenant) {
	keys := make(map[string][]auth.Key, len(tenants))
	for _, tenant := range tenants {
		keys[tenant.ID] = tenant.Keys
	}
	con.keys.Store(&keys)
}

// getOrHead is for the pages that a monitor is pointed at.
var getOrHead = []string{http.MethodGet, http.MethodHead}

// Mount adds the pages to the router of the API that they call.
func (con *Console) Mount(router *echo.Echo) {
	con.api = router
	con.site.Mount(router)
	router.Match(getOrHead, "/", func(c echo.Context) error { return c.Redirect(http.StatusFound, Path) })
	pages := router.Group(Path, rememberLanguage, con.showErrors, refuseOtherSites)
	pages.Match(getOrHead, "/sign-in", con.showSignIn)
	pages.POST("/sign-in", con.signIn)
	pages.POST("/sign-out", con.signOut)

	get := func(path string, show func(*visit) error) { pages.GET(path, con.signedIn(show)) }
	post := func(path string, act action) {
		pages.POST(path, con.signedIn(func(v *visit) error { return v.once(act) }))
	}
	pages.Match(getOrHead, "", con.signedIn(listCampaigns))
	pages.Match(getOrHead, "/", con.signedIn(listCampaigns))
	get("/new", showEditor)
	post("/new", edit)
	get("/campaigns/:id", showOverview)
	post("/campaigns/:id/do/:verb", changePhase)
	post("/campaigns/:id/test-link", makeTestLink)
	get("/campaigns/:id/tests", showTestResults)
	post("/campaigns/:id/purge", purgeCampaign)
	get("/campaigns/:id/edit", showEditor)
	post("/campaigns/:id/edit", edit)
	get("/campaigns/:id/cache", showCache)
	get("/campaigns/:id/history", showHistory)
	get("/campaigns/:id/reports", showReports)
	get("/campaigns/:id/awards", listAwards)
	get("/campaigns/:id/awards/:award", showAward)
	post("/campaigns/:id/awards/:award/fulfil", fulfilAward)
	post("/campaigns/:id/awards/:award/void", voidAward)
	post("/campaigns/:id/awards/:award/reinstate", reinstateAward)
	post("/campaigns/:id/awards/:award/details", correctDetails)
	post("/campaigns/:id/awards/:award/redraw", redraw)
	get("/campaigns/:id/stage", showStage)
	post("/campaigns/:id/pick", pickWinners)
	get("/campaigns/:id/look-ups", showLookups)
	post("/campaigns/:id/look-ups", askLookups)
	get("/campaigns/:id/files/:file", download)
	get("/campaigns/:id/prizes/:prize/files/:file", download)
	get("/campaigns/:id/imports", showImports)
	pages.POST("/campaigns/:id/imports", con.signedIn(receiveFile))
	post("/campaigns/:id/imports/preview", previewImport)
	post("/campaigns/:id/imports/confirm", confirmImport)
	post("/campaigns/:id/imports/withdraw", withdrawImport)
	get("/players", findPlayer)
	get("/players/blocked", listBlocks)
	post("/players/block", blockPlayer)
	post("/players/unblock", unblockPlayer)
	get("/players/erase", askToErase)
	post("/players/erase", erasePlayer)
	get("/webhooks", listWebhooks)
	post("/webhooks", addWebhook)
	post("/webhooks/:endpoint/delete", deleteWebhook)
	post("/webhooks/:endpoint/:delivery", redeliver)
}

var crossOrigin = http.NewCrossOriginProtection()

func refuseOtherSites(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if crossOrigin.Check(c.Request()) != nil {
			return errOtherSite
		}
		return next(c)
	}
}

func rememberLanguage(next echo.HandlerFunc) echo.HandlerFunc {
	const year = 365 * 24 * 60 * 60
	return func(c echo.Context) error {
		if c.QueryParam(web.LanguageKey) != "" {
			setCookie(c, web.LanguageKey, web.Language(c.Request()), year)
		}
		return next(c)
	}
}
