package cli

import (
	"fmt"

	"github.com/spf13/cobra"
)

func checkCommand() *cobra.Command {
	var source configFlags
	command := &cobra.Command{
		Use:   "check FILE",
		Short: "Report every fault in a config file, touching nothing",
		Args:  exactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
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
