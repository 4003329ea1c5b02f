package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// checkLine refuses what cobra would pass over in a command line. A script's unset variable
// must not skip a check of a proof, nor a second filter silently replace the first.
func checkLine(command *cobra.Command, operands, line []string) error {
	if command.Name() == cobra.ShellCompRequestCmd { // A shell asks for the next word with an empty one.
		return nil
	}
	if i := slices.Index(operands, ""); i >= 0 {
		return fmt.Errorf("argument %d is empty; run it as: %s", i+1, command.UseLine())
	}
	given := map[string]string{}
	return command.Flags().ParseAll(line, func(flag *pflag.Flag, value string) error {
		if value == "" {
			return fmt.Errorf("--%s is empty; give it a value, or leave it out", flag.Name)
		}
		if earlier, twice := given[flag.Name]; twice && earlier != value && !collects(flag) {
			return fmt.Errorf("--%s is given as both %q and %q; give it once", flag.Name, earlier, value)
		}
		given[flag.Name] = value
		return nil
	})
}

// collects reports whether a flag keeps every value that it is given.
func collects(flag *pflag.Flag) bool {
	_, isList := flag.Value.(pflag.SliceValue)
	return isList || strings.HasPrefix(flag.Value.Type(), "stringTo")
}
