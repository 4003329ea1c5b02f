package cli

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"tombola/internal/service/codes"
	"tombola/lottery"
)

// uploadFlags say where to send a file, and how it is to be read there.
type uploadFlags struct {
	remoteFlags
	dryRun bool
	// options holds each option's value by its name in the API.
	options map[string]*string
}

// add makes a flag of each field of the reader's options, which is a struct such as sheet.CodeOptions.
func (f *uploadFlags) add(command *cobra.Command, options any) {
	f.remoteFlags.add(command)
	command.Flags().BoolVar(&f.dryRun, "dry-run", false, "show what would be imported, and store nothing")
	f.options = map[string]*string{}
	for _, field := range reflect.VisibleFields(reflect.TypeOf(options)) {
		if name, doc := field.Tag.Get("query"), field.Tag.Get("doc"); name != "" {
			f.options[name] = command.Flags().String(flagOf(name), "", strings.ToLower(doc[:1])+strings.TrimSuffix(doc[1:], "."))
		}
	}
}

func flagOf(option string) string { return strings.ReplaceAll(option, "_", "-") }

// upload sends the named file, or standard input for "-", and decodes the answer.
func (f *uploadFlags) upload(ctx context.Context, method, path, name string, answer any) error {
	service, err := f.client()
	if err != nil {
		return err
	}
	file := os.Stdin
	if name != "-" {
		if file, err = os.Open(name); err != nil {
			return err
		}
	}
	defer file.Close()

	query := url.Values{"dry_run": {strconv.FormatBool(f.dryRun)}}
	if name != "-" {
		query.Set("file_name", filepath.Base(name))
	}
	for option, value := range f.options {
		if *value != "" {
			query.Set(option, *value)
		}
	}
	if err := service.call(ctx, method, path+"?"+query.Encode(), "application/octet-stream", file, answer); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// printShown prints what was read below an import's first line.
func printShown(shown codes.Shown) {
	if shown.Prize != "" {
		fmt.Printf("  prize:   %s\n", shown.Prize)
	}
	if shown.Sheet != "" {
		fmt.Printf("  sheet:   %q\n", shown.Sheet)
	}
	fmt.Printf("  column:  %s\n  first:   %s\n  last:    %s\n", shown.Column, shown.First, shown.Last)
	for _, skipped := range shown.Skipped {
		fmt.Printf("  skipped: line %d (%s): %s\n", skipped.Line, skipped.Why, skipped.Text)
	}
	if more := shown.SkippedRows - int64(len(shown.Skipped)); more > 0 {
		fmt.Printf("  skipped: %s\n", lottery.Counted(more, "more row"))
	}
	if shown.DryRun {
		fmt.Println("This was a dry run, and nothing was stored.")
	}
}
