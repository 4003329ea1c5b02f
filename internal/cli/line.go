package cli

import (
	"fmt"
	"iter"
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
		for setting, value := range settingsOf(flag, value) {
			if earlier, twice := given[setting]; twice && earlier != value {
				return fmt.Errorf("--%s is given as both %q and %q; give it once", setting, earlier, value)
			}
			given[setting] = value
		}
		return nil
	})
}

// settingsOf yields what an option's value replaces: nothing of a list, the keys that it names of a map, and otherwise the option.
func settingsOf(flag *pflag.Flag, value string) iter.Seq2[string, string] {
	return func(yield func(setting, value string) bool) {
		if strings.HasPrefix(flag.Value.Type(), "stringTo") {
			for pair := range strings.SplitSeq(value, ",") {
				if key, value, _ := strings.Cut(pair, "="); !yield(flag.Name+" "+key, value) {
					return
				}
			}
		} else if _, isList := flag.Value.(pflag.SliceValue); !isList {
			yield(flag.Name, value)
		}
	}
}
