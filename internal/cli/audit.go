package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"tombola/internal/app"
	"tombola/internal/service/audit"
	"tombola/lottery"
)

// auditRun is one run of `tombola audit`.
type auditRun struct {
	source           configFlags
	tenant, campaign string
	repair           bool

	auditor *audit.Auditor
	out     io.Writer
}

func auditCommand() *cobra.Command {
	var run auditRun
	command := &cobra.Command{
		Use:   "audit",
		Short: "Check Redis, the journal and the awards against each other",
		Long:  "Check Redis, the journal and the awards against each other, while draws go on. Exit 0 if they agree.",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			slog.SetLogLoggerLevel(slog.LevelWarn) // the report says what a repair did
			run.out = command.OutOrStdout()
			return run.all(command.Context())
		},
	}
	run.source.add(command)
	command.Flags().StringVar(&run.tenant, "tenant", "", "audit only this tenant's campaigns")
	command.Flags().StringVar(&run.campaign, "campaign", "", "audit only the campaign with this id")
	command.Flags().BoolVar(&run.repair, "repair", false, "rebuild Redis where it differs, and settle a restore and its halted campaigns")
	return command
}

func (r *auditRun) all(ctx context.Context) error {
	cfg, err := r.source.load()
	if err != nil {
		return err
	}
	stores, err := app.OpenStores(ctx, cfg)
	if err != nil {
		return err
	}
	defer stores.Close()
	r.auditor = stores.Auditor()

	unsettled, err := r.restore(ctx)
	if err != nil {
		return err
	}
	tenants := cfg.TenantIDs()
	refs, err := r.auditor.Campaigns(ctx, tenants)
	if err != nil {
		return err
	}
	refs = slices.DeleteFunc(refs, func(ref lottery.Ref) bool {
		return r.tenant != "" && ref.Tenant != r.tenant || r.campaign != "" && ref.Name != r.campaign
	})
	if len(refs) == 0 && (r.campaign != "" || r.tenant != "" && !slices.Contains(tenants, r.tenant)) {
		return errors.New("no campaign matches --tenant and --campaign; leave them out to audit all")
	}

	differing := 0
	for _, ref := range refs {
		agrees, err := r.one(ctx, ref)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case lottery.CodeOf(err) == lottery.NotFound: // deleted meanwhile
		case err != nil:
			r.say(ref, "not checked in full: %v", err)
			differing++
		case !agrees:
			differing++
		}
	}
	if differing > 0 {
		return fmt.Errorf("differences were found in %d of %s", differing, lottery.Counted(len(refs), "campaign"))
	} else if unsettled {
		return errors.New("PostgreSQL was restored; run again with --repair to settle that")
	}
	fmt.Fprintf(r.out, "Redis, the journal and the awards agree (campaigns: %d)\n", len(refs))
	return nil
}

// restore says whether PostgreSQL was restored, and with --repair settles that. It reports whether it is left unsettled.
func (r *auditRun) restore(ctx context.Context) (unsettled bool, _ error) {
	restored, err := r.auditor.HaltAfterRestore(ctx)
	if err != nil || !restored {
		return restored, err
	} else if !r.repair {
		fmt.Fprintln(r.out, "[restored] PostgreSQL was restored; until that is settled, nothing is expired, restocked or reopened")
		return true, nil
	}
	unclaimed, err := r.auditor.SettleRestore(ctx)
	if err != nil {
		return true, err
	}
	fmt.Fprintln(r.out, "settled the restore of PostgreSQL; make again the claims, fulfilments, voids, blocks and erasures since the backup")
	for _, campaign := range unclaimed {
		r.say(lottery.Ref{Tenant: campaign.Tenant, Name: campaign.Name},
			"in doubt: %s may have been claimed or delivered since the backup; those that expire are not restocked, and can be reinstated",
			lottery.Counted(campaign.Awards, "unclaimed award"))
	}
	return false, nil
}

func (r *auditRun) one(ctx context.Context, ref lottery.Ref) (agrees bool, _ error) {
	found, err := r.auditor.Check(ctx, ref)
	if err != nil || found.Total() == 0 {
		return err == nil, err
	}
	r.list(ref, found)
	if !r.repair {
		if found.Counts[audit.InRedis]+found.Counts[audit.InBackup] > 0 && found.Counts[audit.InJournal] == 0 {
			r.say(ref, "run again with --repair to settle a halt and rebuild Redis")
		}
		return false, nil
	}

	repair, err := r.auditor.Repair(ctx, ref, found)
	if repair.Change != nil {
		r.listLosses(ref, repair.Change)
	}
	if err != nil {
		return false, err
	}
	if repair.Rebuilt {
		r.say(ref, "rebuilt from PostgreSQL; differences left: %d", repair.Left.Total())
		r.list(ref, repair.Left)
	}
	if left := repair.Left.Counts; left[audit.InJournal] > 0 {
		r.say(ref, "a rebuild cannot mend the journal, and would copy its damage into Redis; restore its rows from a backup")
	} else if left[audit.InAwards] > 0 {
		r.say(ref, "a rebuild cannot mend the awards; correct their rows in PostgreSQL")
	}
	return repair.Left.Total() == 0, nil
}

func (r *auditRun) say(ref lottery.Ref, format string, args ...any) {
	fmt.Fprintf(r.out, "%s/%s: %s\n", ref.Tenant, ref.Name, fmt.Sprintf(format, args...))
}

func (r *auditRun) list(ref lottery.Ref, report *audit.Report) {
	for _, difference := range report.Named {
		r.say(ref, "[%s] %s", difference.Location, difference.Text)
	}
	if more := report.Total() - int64(len(report.Named)); more > 0 {
		r.say(ref, "and %d more", more)
	}
}

// listDoubts says what an operator must decide of a campaign for which Redis could not vouch.
func (r *auditRun) listDoubts(ref lottery.Ref, change *lottery.Change) {
	if change.Definition.Draft {
		r.say(ref, "it is a draft in the backup, and may have been launched since; if not, `tombola launch` opens it as usual")
		r.say(ref, "a launch from the config file or a definition leaves it paused; lower its totals and withdraw its codes by what was won before you resume it")
		return
	}
	r.say(ref, "settled blind: Redis does not know what became of it, so any prizes won since the backup are in stock again")
	if !change.Phase.Ended {
		r.say(ref, "it is paused; lower its totals by those before you resume it, and if it had ended, end it again")
	}
	if change.Phase.InDoubt {
		r.say(ref, "it may already have been picked, so it waits for `tombola pick`, which would give the same prizes and codes again")
	}
}

func (r *auditRun) listLosses(ref lottery.Ref, change *lottery.Change) {
	settlement := change.Settlement
	if settlement == nil || settlement.Blind {
		r.listDoubts(ref, change)
		return
	}
	if change.Phase.Ended {
		r.say(ref, "it had ended since the backup, and stays so")
	}
	r.say(ref, "settled: PostgreSQL had lost %s and %s, which still count", lottery.Counted(settlement.LostDraws, "draw"), lottery.Counted(settlement.LostChanges, "change"))
	for _, prize := range slices.Sorted(maps.Keys(settlement.LostAwards)) {
		units := settlement.LostAwards[prize]
		r.say(ref, "lost: %s of %s (units %d to %d), which will not be given again", lottery.Counted(units.Len(), "award row"), prize, units.First, units.Last)
	}
	for _, prize := range slices.Sorted(maps.Keys(settlement.LostCodes)) {
		r.say(ref, "lost: %s of %s, given from files imported since the backup; leave the first so many out if you import those again",
			lottery.Counted(settlement.LostCodes[prize].Len(), "code"), prize)
	}
	for _, prize := range slices.Sorted(maps.Keys(settlement.Withheld)) {
		r.say(ref, "withheld: %s of %s, as an import, withdrawal or restock since the backup is lost", lottery.Counted(settlement.Withheld[prize], "unit"), prize)
	}
}
