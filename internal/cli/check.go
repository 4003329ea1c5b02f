package cli

import (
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
			if lone, err := config.LoadDefinitions(args[0]); len(lone[""]) > 0 && lone[""][0].Mode != "" {
				return reportDefinition(args[0], err)
			}
			source.path = args[0]
			cfg, err := source.load()
			if err != nil {
				return fmt.Errorf("%s is not valid:\n%w", args[0], err)
			}
			campaigns := 0
			for _, tenant := range cfg.Tenants {
				campaigns += len(tenant.Campaigns)
			}
			fmt.Printf("%s is valid (tenants: %d, campaigns: %d)\n", args[0], len(cfg.Tenants), campaigns)
			return nil
		},
	}
	source.addDir(command)
	return command
}

func reportDefinition(path string, faults error) error {
	if faults != nil {
		return fmt.Errorf("%s is not valid:\n%w", path, faults)
	}
	fmt.Printf("%s is a valid definition\n", path)
	return nil
}
