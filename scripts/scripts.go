// Package scripts embeds the Lua that runs in Redis: one file per operation,
// joined with the fragments under lib that it names in "--use" lines.
//
// Redis does not roll back a script that fails, so every script decides first
// and writes last.
package scripts

import (
	"embed"
	"strings"
)

//go:embed *.lua lib/*.lua
var files embed.FS

// Source returns the named operation as one script. It panics if the name, which
// is a constant of the program, has no file.
func Source(operation string) string {
	var joined strings.Builder
	join(&joined, operation+".lua", map[string]bool{})
	return joined.String()
}

// join writes the file with each fragment in the place that first asks for it.
func join(out *strings.Builder, path string, joined map[string]bool) {
	if joined[path] {
		return
	}
	joined[path] = true
	text, err := files.ReadFile(path)
	if err != nil {
		panic(err)
	}
	for line := range strings.Lines(string(text)) {
		names, isUse := strings.CutPrefix(line, "--use ")
		if !isUse {
			out.WriteString(line)
			continue
		}
		for name := range strings.FieldsSeq(names) {
			join(out, "lib/"+name+".lua", joined)
		}
	}
}
