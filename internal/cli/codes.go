package cli

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"tombola/internal/http/api"
	"tombola/internal/service/codes"
	"tombola/internal/sheet"
	"tombola/lottery"
)

func codesCommand() *cobra.Command {
	return group("codes", "Import, export and withdraw codes", importCodesCommand(), listImportsCommand(), exportCodesCommand(), withdrawCodesCommand())
}

// prizeOrEntry checks for a campaign, a prize unless entry is set, and the arguments named in rest.
func prizeOrEntry(entry *bool, rest string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		if named := len(args) - len(strings.Fields(rest)); *entry && named != 1 || !*entry && named != 2 {
			return fmt.Errorf("give CAMPAIGN PRIZE%s for voucher codes, or --entry CAMPAIGN%[1]s for entry codes", rest)
		}
		return nil
	}
}

func codesPath(entry bool, args []string) string {
	if entry {
		return campaignPath(args[0]) + "/entry-codes"
	}
	return prizePath(args[0], args[1]) + "/codes"
}

func importCodesCommand() *cobra.Command {
	var (
		flags uploadFlags
		entry bool
	)
	command := &cobra.Command{
		Use:     "import CAMPAIGN PRIZE FILE",
		Short:   "Import voucher codes or entry codes from a text, CSV or xlsx file",
		Example: "  tombola codes import spring voucher codes.csv\n  tombola codes import --entry spring packs.txt",
		Args:    prizeOrEntry(&entry, " FILE"),
		RunE: func(command *cobra.Command, args []string) error {
			var imported codes.Imported
			if err := flags.upload(command.Context(), http.MethodPost, codesPath(entry, args), args[len(args)-1], &imported); err != nil {
				return err
			}
			if imported.ID != 0 {
				fmt.Printf("import %d: ", imported.ID)
			}
			added := "added"
			if imported.DryRun {
				added = "would be added"
			}
			fmt.Printf("%d %s, %s skipped\n", imported.Added, added, lottery.Counted(imported.Duplicates, "duplicate"))
			printShown(imported.Shown)
			return nil
		},
	}
	flags.add(command, sheet.CodeOptions{})
	command.Flags().BoolVar(&entry, "entry", false, "import the campaign's entry codes, and name no prize")
	return command
}

func listImportsCommand() *cobra.Command {
	var (
		remote remoteFlags
		entry  bool
	)
	command := &cobra.Command{
		Use:   "imports CAMPAIGN PRIZE",
		Short: "List the files that were imported, and who sent them",
		Args:  prizeOrEntry(&entry, ""),
		RunE: remote.run(func(command *cobra.Command, service *client, args []string) error {
			return printImports(command.Context(), service, strings.TrimSuffix(codesPath(entry, args), "/codes"))
		}),
	}
	remote.add(command)
	command.Flags().BoolVar(&entry, "entry", false, "list the imports of entry codes, and name no prize")
	return command
}

// printImports lists the imports of what the path names.
func printImports(ctx context.Context, service *client, path string) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "ID\tAT\tBY\tADDED\tWITHDRAWN\tFILE")
	for cursor := ""; ; {
		var page api.Page[codes.File]
		if err := service.call(ctx, http.MethodGet, path+"/imports?limit=1000&after="+url.QueryEscape(cursor), "", nil, &page); err != nil {
			return err
		}
		for _, file := range page.Items {
			fmt.Fprintf(table, "%d\t%s\t%s\t%d\t%d\t%s\n", file.ID, file.At.Format(time.RFC3339), file.Author, file.Added, file.Withdrawn, file.FileName)
		}
		if page.Next == nil {
			return table.Flush()
		}
		cursor = *page.Next
	}
}

// importFlag narrows a command to one import.
type importFlag int64

func (f *importFlag) add(command *cobra.Command) {
	command.Flags().Int64Var((*int64)(f), "import", 0, "only the import with this id")
}

// query passes on even an id of 0, for the service to refuse: it must not mean every import.
func (f *importFlag) query(command *cobra.Command) url.Values {
	query := url.Values{}
	if command.Flags().Changed("import") {
		query.Set("import", strconv.FormatInt(int64(*f), 10))
	}
	return query
}

func exportCodesCommand() *cobra.Command {
	var (
		remote          remoteFlags
		only            importFlag
		withdrawn, xlsx bool
	)
	command := &cobra.Command{
		Use:     "export CAMPAIGN PRIZE",
		Short:   "Print the voucher codes that nobody has won, as CSV",
		Example: "  tombola codes export spring voucher --withdrawn --xlsx > unused.xlsx",
		Args:    exactArgs(2),
		RunE: remote.run(func(command *cobra.Command, service *client, args []string) error {
			name, query := "/codes.csv?", only.query(command)
			if xlsx {
				name = "/codes.xlsx?"
			}
			query.Set("withdrawn", strconv.FormatBool(withdrawn))
			return service.download(command.Context(), prizePath(args[0], args[1])+name+query.Encode(), "")
		}),
	}
	remote.add(command)
	only.add(command)
	command.Flags().BoolVar(&withdrawn, "withdrawn", false, "the withdrawn codes, instead of those in stock")
	command.Flags().BoolVar(&xlsx, "xlsx", false, "write a workbook, in which Excel keeps every digit")
	return command
}

func withdrawCodesCommand() *cobra.Command {
	var (
		remote remoteFlags
		only   importFlag
		entry  bool
	)
	command := &cobra.Command{
		Use:   "withdraw CAMPAIGN PRIZE",
		Short: "Take the voucher codes that nobody has won out of stock, or withdraw unspent entry codes",
		Args:  prizeOrEntry(&entry, ""),
		RunE: remote.run(func(command *cobra.Command, service *client, args []string) error {
			var done api.Withdrawal
			path := codesPath(entry, args) + "/withdraw?" + only.query(command).Encode()
			if err := service.call(command.Context(), http.MethodPost, path, "", nil, &done); err != nil {
				return err
			}
			if entry {
				fmt.Printf("%d withdrawn; those that were spent stay spent\n", done.Withdrawn)
			} else {
				fmt.Printf("%d withdrawn; `tombola codes export --withdrawn` lists them\n", done.Withdrawn)
			}
			return nil
		}),
	}
	remote.add(command)
	only.add(command)
	command.Flags().BoolVar(&entry, "entry", false, "withdraw the campaign's entry codes, and name no prize")
	return command
}
