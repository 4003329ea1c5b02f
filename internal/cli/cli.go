// Package cli is the tombola command.
package cli

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"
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

		PersistentPreRunE: func(command *cobra.Command, operands []string) error { return checkLine(command, operands, args) },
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
