package cli

import "github.com/spf13/cobra"

func proofCommand() *cobra.Command {
	var remote remoteFlags
	command := &cobra.Command{
		Use:     "proof CAMPAIGN",
		Short:   "Print an ended campaign's proof",
		Example: "  tombola proof spring > spring.jsonl",
		Args:    exactArgs(1),
		RunE: remote.run(func(command *cobra.Command, service *client, args []string) error {
			return service.download(command.Context(), campaignPath(args[0])+"/proof", "")
		}),
	}
	remote.add(command)
	return command
}
