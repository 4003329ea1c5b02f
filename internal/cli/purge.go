package cli

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/spf13/cobra"

	"tombola/internal/http/api"
	"tombola/internal/service/admin"
	"tombola/lottery"
)

const purgeQuestion = `This deletes %s of tenant %s for good: %s, every award whether delivered or not,
delivery details, unsent webhooks, the history and the proof. Export what you must keep first.
Type the campaign's id to go on: `

func purgeCommand() *cobra.Command {
	var (
		remote remoteFlags
		yes    bool
	)
	command := &cobra.Command{
		Use:     "purge CAMPAIGN",
		Short:   "Delete an ended campaign with all its draws and awards",
		Example: "  tombola purge spring",
		Args:    exactArgs(1),
		RunE: remote.run(func(command *cobra.Command, service *client, args []string) error {
			if !yes {
				if err := confirmPurge(command, service, args[0]); err != nil {
					return err
				}
			}
			return purge(command, service, args[0])
		}),
	}
	remote.add(command)
	command.Flags().BoolVar(&yes, "yes", false, "do not ask first")
	return command
}

func confirmPurge(command *cobra.Command, service *client, id string) error {
	var campaign api.Campaign
	if err := service.call(command.Context(), http.MethodGet, campaignPath(id), "", nil, &campaign); err != nil {
		return err
	} else if campaign.State != lottery.StateEnded {
		return fmt.Errorf("the campaign is %s; only one that has ended can be purged", campaign.State)
	}
	command.PrintErrf(purgeQuestion, id, service.tenant, lottery.Counted(campaign.Stats.Draws, "draw"))

	// A read cannot be interrupted, and Ctrl-C must end the question.
	typed := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(command.InOrStdin()).ReadString('\n') // no input is no consent
		typed <- strings.TrimSpace(line)
	}()
	select {
	case answer := <-typed:
		if answer == id {
			return nil
		}
	case <-command.Context().Done():
	}
	return errors.New("nothing was purged; type the campaign's id, or give --yes")
}

func purge(command *cobra.Command, service *client, id string) error {
	order, _ := json.Marshal(api.PurgeOrder{Confirm: id}) // texts always encode
	var purged admin.Purged
	if err := service.call(command.Context(), http.MethodPost, campaignPath(id)+"/purge", "application/json", bytes.NewReader(order), &purged); err != nil {
		return err
	}
	fmt.Printf("%s: purged, with its %s\n", id, lottery.Counted(purged.Draws, "draw"))
	if !purged.Finished {
		fmt.Println("The service is still deleting its rows in the background.")
	}
	return nil
}
