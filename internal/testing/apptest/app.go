package apptest

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tombola/internal/http/auth"
	"tombola/lottery"
)

// shop is the tenant that a test acts as, unless it is from [NewTenant].
const shop = "shop"

// The credentials of the tenant "shop", and of its neighbour "rival".
const (
	PlayerSecret  = "shop-player-secret-0123456789abcdef"
	AdminKey      = "shop-admin-key-0123456789abcdef0123"
	SupportKey    = "shop-support-key-0123456789abcdef01"
	BackendKey    = "shop-backend-key-0123456789abcdef01"
	FulfilmentKey = "shop-fulfilment-key-0123456789abcde"
	ViewerKey     = "shop-viewer-key-0123456789abcdef012"
	RivalSecret   = "rival-player-secret-0123456789abcde"
	RivalKey      = "rival-admin-key-0123456789abcdef012"
)

// Config is what a test adds to the usual config file.
type Config struct {
	// Settings is YAML for the top level. Without it, the rate limit is off.
	Settings string
	// Shop is YAML for the tenant "shop", indented by four spaces.
	Shop string
	// RedisURL and PostgresURL name servers of the test's own making.
	RedisURL, PostgresURL string
	// Program is a tombola of the test's own building, to serve in place of this one.
	Program string
}

// App is one process of a deployment.
type App struct {
	*Process
	Config
	t testing.TB
	// URL is where it listens, and ConfigPath the file that it reads.
	URL, ConfigPath string
	// Tenant is the one whose routes its methods call.
	Tenant  string
	another func() *App
}

// Start runs tombola on empty stores.
func Start(t testing.TB) *App { return StartWith(t, Config{}) }

// StartWith runs tombola with the given additions to its config.
func StartWith(t testing.TB, config Config) *App {
	t.Helper()
	if config.RedisURL == "" {
		config.RedisURL = NewRedis(t)
	}
	if config.PostgresURL == "" {
		config.PostgresURL = NewMigratedDatabase(t)
	}
	a := &App{Config: config, t: t, Tenant: shop, ConfigPath: filepath.Join(t.TempDir(), "config.yaml")}
	a.another = func() *App { return StartWith(t, a.Config) }
	a.WriteConfig(config.Text())
	command := Command("serve", "--config", a.ConfigPath)
	command.Path = cmp.Or(config.Program, command.Path)
	a.Process = Spawn(t, command)
	a.URL = "http://" + a.Await(`"msg":"serving","address":"([^"]+)"`)
	return a
}

// Another starts one more process on the same stores, with a copy of the config that this one started with.
// For an app from [NewTenant] it returns the tenant in a second shared process.
func (a *App) Another() *App { return a.another() }

// WriteConfig saves the app's config file.
func (a *App) WriteConfig(text string) {
	require.NoError(a.t, os.WriteFile(a.ConfigPath, []byte(text), 0o600))
}

// Text returns the whole config file.
func (c Config) Text() string {
	if c.Settings == "" {
		c.Settings = "rate_limit: {per_second: 0}"
	}
	return fmt.Sprintf(`listen: 127.0.0.1:0
redis: {url: %q}
postgres: {url: %q}
%s
tenants:
%s%s
  - id: rival
    player_secret: %s
    keys:
      - {name: ops, role: admin, key: %s}
`, c.RedisURL, c.PostgresURL, c.Settings, (&App{Tenant: shop}).tenantText(), c.Shop, RivalSecret, RivalKey)
}

// tenantText returns the app's tenant as an item of the config file's list.
func (a *App) tenantText() string {
	return fmt.Sprintf(`  - id: %s
    player_secret: %s
    keys:
      - {name: ops, role: admin, key: %s}
      - {name: helpdesk, role: support, key: %s}
      - {name: checkout, role: backend, key: %s}
      - {name: warehouse, role: fulfilment, key: %s}
      - {name: client, role: viewer, key: %s}
`, a.Tenant, a.Own(PlayerSecret), a.Own(AdminKey), a.Own(SupportKey), a.Own(BackendKey), a.Own(FulfilmentKey), a.Own(ViewerKey))
}

// Own turns one of the shop's credentials into that of the app's tenant.
func (a *App) Own(credential string) string { return credential + strings.TrimPrefix(a.Tenant, shop) }

// Token signs a token for a player of the app's tenant.
func (a *App) Token(player, level string) string { return sign(a.Own(PlayerSecret), player, level) }

// Token signs a token for a player of the shop.
func Token(player, level string) string { return sign(PlayerSecret, player, level) }

func sign(secret, player, level string) string {
	token, err := auth.Sign(secret, lottery.Player{ID: player, Level: level}, time.Now().Add(24*time.Hour))
	if err != nil {
		panic(err)
	}
	return token
}
