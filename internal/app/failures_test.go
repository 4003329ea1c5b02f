package app

import (
	"errors"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"tombola/store/ledger"
)

// watchedJob returns a function that has a job end so every second for a while, and returns what that logs.
func watchedJob() func(result error, span time.Duration) string {
	var log strings.Builder
	failures := failureLog{logger: slog.New(slog.NewTextHandler(&log, nil))}
	return func(result error, span time.Duration) string {
		log.Reset()
		for range span / time.Second {
			failures.note(result)
			time.Sleep(time.Second)
		}
		return log.String()
	}
}

func TestAFailingJobSaysSoOnceThenRarelyAndWhenItWorksAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		run, fault := watchedJob(), errors.New("no route to Redis")

		require.Empty(t, run(nil, time.Minute))
		require.Contains(t, run(fault, time.Second), fault.Error())
		require.Equal(t, 2, strings.Count(run(fault, 2*remindEvery), "\n"))
		require.Contains(t, run(nil, time.Second), `works again" failed_runs=1201`)
		require.Empty(t, run(nil, time.Minute))
		require.Contains(t, run(fault, time.Second), "failed_runs=1 ")
	})
}

func TestAJobLeavesOnlyABriefOutageOfTheLedgerToTheProbe(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		run := watchedJob()

		require.Empty(t, run(ledger.ErrUnavailable, outageGrace))
		require.Empty(t, run(nil, time.Second))
		require.Contains(t, run(ledger.ErrUnavailable, 2*outageGrace), "a job failed")
	})
}
