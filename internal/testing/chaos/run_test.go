package chaos

import (
	"context"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync"
	"time"

	"tombola/internal/testing/apptest"
	"tombola/lottery"
)

// thinking, times the number of clients, is a client's longest pause. It caps
// the load, so that a fast machine does not make far more draws than planned.
const thinking = time.Millisecond

// plan is the size of a run, which goes on until it has had both its draws and its faults.
type plan struct {
	seed                   uint64
	clients, draws, faults int
}

// run is load and faults on one deployment.
type run struct {
	*deployment
	plan
	random    *rand.Rand
	campaigns []*record
	// deck holds the faults still to come in this round, so that none repeats before all have struck.
	deck     []fault
	struck   map[string]int
	findings findings
	// spent is the count of draws in the ledger afterwards.
	spent int
}

func newRun(d *deployment, size plan) *run {
	r := &run{deployment: d, plan: size, random: rand.New(rand.NewPCG(size.seed, 0)), struck: map[string]int{}, findings: findings{}}
	for _, scenario := range scenarios {
		r.campaigns = append(r.campaigns, &record{scenario: scenario})
	}
	return r
}

func (r *run) newClient() client {
	return client{r.deployment, rand.New(rand.NewPCG(r.random.Uint64(), 0))}
}

// play strikes with the faults under load, and then checks the ledger.
func (r *run) play(faults []fault) {
	stop := r.startLoad()
	defer stop()
	for healed := r.heals("the start"); healed && (r.faultCount() < r.faults || r.drawCount() < r.draws); {
		healed = r.heals(r.strike(faults))
		r.keepPace()
	}
	stop()

	latecomer := r.newClient()
	for _, campaign := range r.campaigns {
		if !latecomer.resolveDoubts(campaign) {
			r.findings.add(healsWithoutHelp, "%s leaves a request in doubt after the last fault", campaign.id)
		}
		latecomer.reach(campaign).Me("anybody") // answered once the ledger has all that Redis does
		kept := readHistory(r.t, r.postgres.URL("postgres"), campaign.id, r.findings)
		kept.compare(campaign)
		r.spent += len(kept.draws)
	}
}

func (r *run) startLoad() (stop func()) {
	shift, end := context.WithCancel(r.t.Context())
	var clerks []*clerk
	for _, campaign := range r.campaigns {
		clerks = append(clerks, &clerk{client: r.newClient(), campaign: campaign, shift: shift})
		clerks[len(clerks)-1].open()
	}

	var working sync.WaitGroup
	for _, clerk := range clerks {
		working.Go(clerk.work)
	}
	// Each client keeps to one campaign. Otherwise all would soon be waiting on a campaign that is out of reach.
	for n := range r.clients {
		player, campaign := r.newClient(), r.campaigns[n%len(r.campaigns)]
		working.Go(func() {
			for shift.Err() == nil {
				player.visit(campaign)
				time.Sleep(time.Duration(player.random.IntN(r.clients)) * thinking)
			}
		})
	}
	return func() {
		end()
		working.Wait()
	}
}

// strike injects the next fault, and sometimes a fault of another part during it. It returns their names.
func (r *run) strike(faults []fault) string {
	if len(r.deck) == 0 {
		r.deck = slices.Clone(faults)
		r.random.Shuffle(len(r.deck), func(i, j int) { r.deck[i], r.deck[j] = r.deck[j], r.deck[i] })
	}
	outer, names := r.deck[0], r.deck[0].name
	r.deck = r.deck[1:]

	meanwhile := r.wait
	if r.random.IntN(3) == 0 {
		// A process cannot start while a store is away, so it is never the inner fault.
		inner := pick(r.random, without(faults, outer.part, inProcess)...)
		meanwhile, names = func() { r.inject(inner, r.wait) }, names+" and "+inner.name
	}
	r.inject(outer, meanwhile)
	return names
}

func (r *run) inject(f fault, meanwhile func()) {
	r.struck[f.name]++
	f.strike(&incident{r.deployment, r.random, pick(r.random, r.campaigns...).id, meanwhile})
}

func (r *run) wait() { time.Sleep(time.Duration(50+r.random.IntN(450)) * time.Millisecond) }

// heals waits until every campaign decides requests again.
func (r *run) heals(after string) bool {
	deadline := time.Now().Add(apptest.Patience)
	for _, campaign := range r.campaigns {
		for wanted := campaign.decided.Load() + 10; campaign.decided.Load() < wanted; time.Sleep(backOff) {
			if time.Now().After(deadline) || r.halted(campaign) {
				r.findings.add(healsWithoutHelp, "%s does not draw after %s", campaign.id, after)
				return false
			}
		}
	}
	return true
}

func (r *run) halted(campaign *record) bool {
	return r.process(0).Admin(http.MethodGet, "/campaigns/"+campaign.id, "").Get("state").String() == string(lottery.StateHalted)
}

// keepPace gives the draws a moment to catch up, so that the faults spread over all of them.
func (r *run) keepPace() {
	for limit := time.Now().Add(time.Second); r.drawCount()*r.faults < r.draws*r.faultCount() && time.Now().Before(limit); {
		time.Sleep(10 * time.Millisecond)
	}
}

func (r *run) drawCount() (draws int) {
	for _, campaign := range r.campaigns {
		draws += int(campaign.drawn.Load())
	}
	return draws
}

func (r *run) faultCount() (faults int) {
	for _, count := range r.struck {
		faults += count
	}
	return faults
}

// replies counts what the draws were told.
func (r *run) replies() map[string]int {
	counts := map[string]int{}
	for _, campaign := range r.campaigns {
		for _, wish := range campaign.requests {
			for _, told := range wish.answers {
				switch {
				case told.draws != nil:
					counts["drawn"]++
				case told.status == 0:
					counts["no reply"]++
				default:
					counts[string(told.code)]++
				}
			}
		}
	}
	return counts
}
