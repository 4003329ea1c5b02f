package cache

import (
	"strings"
	"sync"

	"tombola/lottery"
)

// ticketsModule is the module that only a raffle has.
const ticketsModule = "tickets"

// modulesOf lists the optional modules of scripts/draw.lua that a definition needs.
// A call pays for every function in its script, so it leaves out the others.
func modulesOf(definition lottery.Definition) string {
	var consolation, pity bool
	for _, prize := range definition.Prizes {
		consolation, pity = consolation || prize.Consolation, pity || prize.Pity > 0
	}
	modules := "queue"
	switch definition.Mode {
	case lottery.Weighted:
		modules = "wheel"
	case lottery.Raffle:
		modules = ticketsModule
	}
	if consolation {
		modules += " consolation"
	}
	if definition.EntryCodes {
		modules += " entry_codes"
	}
	if pity {
		modules += " pity"
	}
	return modules
}

// drawScripts remembers which draw script each campaign last needed. Only Redis
// knows the present rules, so a script that does not fit them names the modules that do.
type drawScripts struct {
	mu        sync.Mutex
	modulesOf map[lottery.Ref]string
	byModules map[string]*program
}

func newDrawScripts() *drawScripts {
	return &drawScripts{modulesOf: map[lottery.Ref]string{}, byModules: map[string]*program{}}
}

// of returns the campaign's script, and whether that is a raffle's.
func (d *drawScripts) of(ref lottery.Ref) (_ *program, tickets bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	modules, known := d.modulesOf[ref]
	if !known {
		modules = modulesOf(lottery.Definition{})
	}
	if d.byModules[modules] == nil {
		d.byModules[modules] = script("draw", strings.Fields(modules)...)
	}
	return d.byModules[modules], strings.HasPrefix(modules, ticketsModule)
}

// learnFrom reports whether a call's error asks for another script, which [drawScripts.of] then returns.
func (d *drawScripts) learnFrom(ref lottery.Ref, reply error) bool {
	modules, asked := askedFor(reply, "MODULES")
	if asked {
		d.mu.Lock()
		defer d.mu.Unlock()
		d.modulesOf[ref] = modules
	}
	return asked
}

func (d *drawScripts) forget(ref lottery.Ref) {
	d.mu.Lock()
	defer d.mu.Unlock()
	delete(d.modulesOf, ref)
}
