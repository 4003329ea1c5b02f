package chaos

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

var (
	full = flag.Bool("chaos.full", false, "run a million draws and 200 faults, and prove the checker on broken builds")
	seed = flag.Uint64("chaos.seed", 0, "repeat the choices of an earlier run")
)

const processes = 3

func TestChaos(t *testing.T) {
	size := plan{seed: cmp.Or(*seed, rand.Uint64()), clients: 12, draws: 1000, faults: 4}
	if *full {
		size.clients, size.draws, size.faults = 96, 334_000, 67
	}
	fmt.Printf("chaos: -chaos.seed %d\n", size.seed)

	var draws, faults int
	for _, name := range slices.Sorted(maps.Keys(topologies)) {
		size.seed++
		t.Run(name, func(t *testing.T) {
			began := time.Now()
			r := newRun(deploy(t, topologies[name](t, nil), processes, ""), size)

			r.play(faultsOf(r.redis))

			draws, faults = draws+r.spent, faults+r.faultCount()
			fmt.Printf("chaos: %s: %d draws and %d faults in %s\n\tfaults:  %v\n\treplies: %v\n",
				name, r.spent, r.faultCount(), time.Since(began).Round(time.Second), r.struck, r.replies())
			require.Empty(t, r.findings)
		})
	}
	fmt.Printf("chaos: %d draws and %d faults in all\n", draws, faults)
}
