package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/joho/godotenv"
	"github.com/spf13/cobra"

	"tombola/internal/config"
	"tombola/lottery/auth"
)

// configFlags finds the config of a command that runs beside the service.
type configFlags struct{ path, dir string }

func (f *configFlags) add(command *cobra.Command) {
	command.Flags().StringVar(&f.path, "config", "", "the config file (default: the one that tombola dev last ran)")
	f.addDir(command)
}

func (f *configFlags) addDir(command *cobra.Command) {
	command.Flags().StringVar(&f.dir, "dir", defaultDevDir, "the folder of tombola dev, for its secrets and servers")
}

func (f *configFlags) hasDevRun() bool {
	_, err := os.Stat(devDir(f.dir).runFile())
	return err == nil
}

// load reads the config, with the secrets and servers of `tombola dev` if that ran the same file.
func (f *configFlags) load() (*config.Config, error) {
	dir := devDir(f.dir)
	run, _ := godotenv.Read(dir.runFile()) // missing unless dev has run here
	switch ran := run[configVariable]; {
	case ran != "" && (f.path == "" || absolute(f.path) == ran):
		return config.Load(ran, dir.env(run))
	case f.path == "":
		return nil, fmt.Errorf("name a config file with --config, or with --dir the folder that tombola dev has run in (%s is not one)", f.dir)
	}
	return config.Load(f.path, os.LookupEnv)
}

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

func chooseTenant(cfg *config.Config, id string) (config.Tenant, error) {
	var ids []string
	for _, tenant := range cfg.Tenants {
		if tenant.ID == id || id == "" && len(cfg.Tenants) == 1 {
			return tenant, nil
		}
		ids = append(ids, tenant.ID)
	}
	return config.Tenant{}, fmt.Errorf("choose one of the config's tenants with --tenant: %s", strings.Join(ids, ", "))
}
