// Package cli is the tombola command.
package cli

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// version is set by a release's build.
var version string

// Main runs the command line and returns the exit status.
func Main(args []string, sampleConfig []byte) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C does not wait

	root := &cobra.Command{
		Use:           "tombola",
		Short:         "A prize-draw service on Redis and PostgreSQL",
		Version:       buildVersion(),
		SilenceUsage:  true,
		SilenceErrors: true,

		PersistentPreRunE: refuseEmpty,
	}
	root.AddCommand(
		devCommand(sampleConfig),
		serveCommand(),
		checkCommand(),
		auditCommand(),
		exportCommand(),
		tokenCommand(),
		applyCommand(),
		testLinkCommand(),
		launchCommand(),
		codesCommand(),
		momentsCommand(),
		entrantsCommand(),
		pickCommand(),
		simulateCommand(),
		proofCommand(),
		verifyCommand(),
		purgeCommand(),
		versionCommand(),
	)
	root.SetArgs(args)
	if err := root.ExecuteContext(ctx); err != nil {
		fmt.Fprintln(os.Stderr, "tombola:", err)
		return 1
	}
	return 0
}

// refuseEmpty keeps a script's unset variable from passing for an option that was left out,
// which would skip a check of a proof, or pick every prize.
func refuseEmpty(command *cobra.Command, args []string) (err error) {
	if command.Name() == cobra.ShellCompRequestCmd { // A shell asks for the next word with an empty one.
		return nil
	}
	if i := slices.Index(args, ""); i >= 0 {
		return fmt.Errorf("argument %d is empty; run it as: %s", i+1, command.UseLine())
	}
	command.Flags().Visit(func(flag *pflag.Flag) {
		if flag.Value.String() == "" {
			err = fmt.Errorf("--%s is empty; give it a value, or leave it out", flag.Name)
		}
	})
	return err
}

// group is runnable because cobra would otherwise exit 0 on a mistyped subcommand.
func group(name, short string, commands ...*cobra.Command) *cobra.Command {
	command := &cobra.Command{
		Use: name, Short: short, Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	command.AddCommand(commands...)
	return command
}

// exactArgs is [cobra.ExactArgs] with an error that says what the arguments are.
func exactArgs(n int) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) != n {
			return fmt.Errorf("wrong number of arguments; run it as: %s", command.UseLine())
		}
		return nil
	}
}

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  cobra.NoArgs,
		Run:   func(*cobra.Command, []string) { fmt.Println("tombola", buildVersion()) },
	}
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
