package admin

import (
	"time"

	"tombola/lottery"
	"tombola/store/cache"
)

// ChangeScript makes a change in a sandbox, or returns the script's objections.
type ChangeScript func(*lottery.Change) ([]cache.Objection, error)

// ApplyInSandbox does what [Service.Apply] does with a planned change, at the given time.
func ApplyInSandbox(current *lottery.Campaign, change *lottery.Change, now time.Time, run ChangeScript) error {
	change.Version = current.Version + 1
	holdForImports(current, change, now)
	objections, err := run(change)
	if err != nil {
		return err
	}
	return explain(change, objections)
}

// SaveInSandbox does what [Service.Save] does, at the given time.
func SaveInSandbox(current *lottery.Campaign, wanted lottery.Definition, now time.Time, run ChangeScript) error {
	change, err := planEdit(current, wanted, now)
	if err != nil || change == nil {
		return err
	}
	return ApplyInSandbox(current, change, now, run)
}
