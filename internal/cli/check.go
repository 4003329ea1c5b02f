package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"tombola/internal/config"
)

func checkCommand() *cobra.Command {
	var source configFlags
	command := &cobra.Command{
		Use:   "check FILE",
		Short: "Report every fault in a config file or a definition, touching nothing",
		Args:  exactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			source.path = args[0]
			verdict, err := check(source)
			if err != nil {
				return notValid(source.path, err)
			}
			fmt.Println(source.path, verdict)
			return nil
		},
	}
	source.addDir(command)
	return command
}

func check(source configFlags) (verdict string, _ error) {
	cfg, err := source.load()
	// A file without tenants is no config, but may be one definition.
	if invalid, ok := errors.AsType[*config.InvalidError](err); ok && len(invalid.Tenants) == 0 {
		if lone, faults := config.LoadDefinitions(source.path); len(lone[""]) > 0 && lone[""][0].Mode != "" {
			return "is a valid definition", faults
		}
	}
	if err != nil {
		return "", err
	}
	campaigns := 0
	for _, tenant := range cfg.Tenants {
		campaigns += len(tenant.Campaigns)
	}
	return fmt.Sprintf("is valid (tenants: %d, campaigns: %d)", len(cfg.Tenants), campaigns), nil
}

func notValid(path string, faults error) error {
	return fmt.Errorf("%s is not valid:\n%w", path, faults)
}
