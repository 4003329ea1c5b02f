package cli

import (
	"fmt"
	"os"
	"strings"

	"github.com/joho/godotenv"
	"github.com/spf13/cobra"

	"tombola/internal/config"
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

func chooseTenant(cfg *config.Config, id string) (config.Tenant, error) {
	for _, tenant := range cfg.Tenants {
		if tenant.ID == id || id == "" && len(cfg.Tenants) == 1 {
			return tenant, nil
		}
	}
	return config.Tenant{}, fmt.Errorf("choose one of the config's tenants with --tenant: %s", strings.Join(cfg.TenantIDs(), ", "))
}
