// Package scripts embeds the Lua that runs in Redis: a file per operation, and
// under lib the modules that they require. Each module returns one table.
//
// Redis does not roll back a script that fails, so every script decides first
// and writes last.
package scripts

import (
	"embed"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

//go:embed *.lua lib/*.lua
var files embed.FS

// Source returns the named operation and its modules as one script, since Redis
// has no require. optional('name') gives nil unless that module is among the optional ones,
// which OPTIONAL_MODULES lists. It panics if a name has no file: they are constants of the program.
func Source(operation string, optional ...string) string {
	l := linker{optional: optional, linked: map[string]bool{}}
	return l.script(operation)
}

// SourceOnSnapshot is [Source] with lib/snapshot.lua in the place of Redis.
func SourceOnSnapshot(operation string, optional ...string) string {
	l := linker{optional: optional, linked: map[string]bool{}}
	l.link("snapshot")
	l.text.WriteString("local redis = snapshot\n")
	return l.script(operation)
}

type linker struct {
	optional []string
	linked   map[string]bool
	text     strings.Builder
}

// script returns the operation, after all the modules that are linked by then.
func (l *linker) script(operation string) string {
	body := l.resolve(operation + ".lua")
	return strings.ReplaceAll("local exported\n"+l.text.String()+body, "OPTIONAL_MODULES", strconv.Quote(strings.Join(l.optional, " ")))
}

// resolve returns a file's text with each import replaced by its module's variable, and links those modules.
func (l *linker) resolve(path string) string {
	text, err := files.ReadFile(path)
	if err != nil {
		panic(err)
	}
	var resolved strings.Builder
	for line := range strings.Lines(string(text)) {
		line = l.replaceImports(l.replaceImports(line, "require"), "optional")
		// Each call would allocate an upvalue for a line such as "local state = state".
		if left, right, _ := strings.Cut(line, " = "); left+"\n" != "local "+right {
			resolved.WriteString(line)
		}
	}
	return resolved.String()
}

// replaceImports links the modules that a line imports with the function, and puts their variables in place of the calls.
func (l *linker) replaceImports(line, function string) string {
	before, argument, found := strings.Cut(line, function+"('")
	if !found {
		return line
	}
	name, after, _ := strings.Cut(argument, "')")
	if function == "optional" && !slices.Contains(l.optional, name) {
		name = "nil"
	} else {
		l.link(name)
	}
	return before + name + l.replaceImports(after, function)
}

// link writes a module, once, in a block that keeps its locals to itself, and gives it a variable of its name.
func (l *linker) link(name string) {
	if !l.linked[name] {
		l.linked[name] = true
		body := strings.ReplaceAll(l.resolve("lib/"+name+".lua"), "\nreturn ", "\nexported = ")
		fmt.Fprintf(&l.text, "do\n%send\nlocal %s = exported\n", body, name)
	}
}
