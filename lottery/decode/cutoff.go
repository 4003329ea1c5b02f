package decode

import (
	"bytes"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"tombola/lottery"
	"tombola/lottery/diff"
	"tombola/lottery/schema"
)

// YAML that is laid out by indentation has no closing bracket, so a file that
// was cut off may still parse. It then ends in a blank value or in part of a
// value, or it lacks its last lines. JSON, and YAML in brackets, do not parse.

// ending is the part of a document that a cut would have changed.
type ending struct {
	// open lists the objects and lists that run to the end of the text, the outermost first.
	open []*yaml.Node
	// lastValue is a value that the text ends with, with not even a line break after it.
	lastValue *yaml.Node
}

// endMarker is YAML's own way to say that a document is over.
var endMarker = regexp.MustCompile(`\n\.\.\.\s*\z`)

func endingOf(root *yaml.Node, text []byte) (end ending) {
	if endMarker.Match(text) {
		return ending{}
	}
	node := root
	for len(node.Content) > 0 && node.Style&yaml.FlowStyle == 0 {
		end.open = append(end.open, node)
		node = node.Content[len(node.Content)-1]
	}
	if node.Kind == yaml.ScalarNode && node.Style == 0 && bytes.HasSuffix(bytes.TrimRight(text, " \t"), []byte(node.Value)) {
		end.lastValue = node
	}
	return end
}

// loosensWhenCut reports whether the first part of such a value may give more
// away than the whole, as a pity of 9 does for one of 90. Part of a limit is a
// lower limit, and part of a flag is no flag.
func loosensWhenCut(t reflect.Type) bool {
	return t != reflect.TypeFor[lottery.Limit]() && t.Kind() != reflect.Bool && t.Kind() != reflect.String
}

// openPaths returns the path of each open node from this one down, given the
// value that it was decoded into. Items are named by their keys, as in a difference.
func (e ending) openPaths(path string, node *yaml.Node, value reflect.Value) []string {
	if !slices.Contains(e.open, node) {
		return nil
	}
	paths, last := []string{path}, node.Content[len(node.Content)-1]
	switch value = reflect.Indirect(value); {
	case value.Kind() == reflect.Slice && value.Len() > 0:
		item := value.Index(value.Len() - 1)
		if keyed, ok := reflect.TypeAssert[lottery.Keyed](item); ok {
			paths = append(paths, e.openPaths(schema.ItemPath(path, keyed.Key()), last, item)...)
		}
	case value.IsValid() && schema.IsObject(value.Type()) && node.Kind == yaml.MappingNode:
		for _, field := range schema.Fields(value.Type()) {
			if field.Name == node.Content[len(node.Content)-2].Value {
				paths = append(paths, e.openPaths(schema.Path(path, field.Name), last, field.Of(value))...)
			}
		}
	}
	return paths
}

// keysOf returns an object's keys as they are written.
func keysOf(node *yaml.Node) (keys []string) {
	for i := 0; i < len(node.Content); i += 2 {
		keys = append(keys, node.Content[i].Value)
	}
	return keys
}

// Doubts lists the signs that the campaign's text was cut off or left unfinished,
// given what the same file had before, which is zero if it lacked the campaign.
// They are no faults of a campaign that is already stored as it is written.
func (c Campaign) Doubts(before lottery.FileDefinition) lottery.Faults {
	doubts := slices.Clone(c.doubts)
	if c.losesDraft(before) {
		doubts.Addf("", "draft is gone from the end of the file, which may be cut off; to launch the campaign, write draft: false")
	}
	for _, difference := range diff.Between(before.Definition, c.Definition) {
		if c.losesRule(difference, before.Draft) && c.couldBeCut(difference.Field) {
			doubts.Addf("", `%s is gone from the end of the file, which may be cut off; `+
				`if you removed it, say so with a last line of three dots: ...`, difference.Field)
		}
	}
	return doubts
}

// losesDraft reports whether `draft: true` is gone with all that followed it, as from a file that was cut off.
func (c Campaign) losesDraft(before lottery.FileDefinition) bool {
	goesOn := slices.ContainsFunc(c.fields, func(field string) bool { return field == "draft" || slices.Contains(before.AfterDraft, field) })
	return before.Draft && !c.Draft && !goesOn && c.couldBeCut("draft")
}

// losesRule reports whether the difference takes away something that may have held players back.
func (c Campaign) losesRule(difference lottery.Difference, wasDraft bool) bool {
	if prize, isPrize := difference.From.(lottery.Prize); isPrize {
		return prize.Weight != nil // its share of the wheel goes to the other prizes
	}
	name := difference.Field[strings.LastIndex(difference.Field, ".")+1:]
	switch {
	case difference.To != nil && difference.To != any(false):
		return false
	case name == "ends_at", name == "duration":
		return c.EndsAt.IsZero() && c.Duration == 0
	case name == "starts_at":
		return wasDraft // any other campaign keeps its start
	}
	return !strings.HasPrefix(difference.Field, "page.") && !slices.Contains([]string{"title", "image", "description", "draft"}, name)
}

// couldBeCut reports whether a missing field could have stood after the end of the text.
func (c Campaign) couldBeCut(field string) bool {
	holder := schema.Parent(field)
	// These go missing whole, together with what they hold.
	if holder == "pacing" || strings.HasSuffix(holder, ".periods") {
		holder = schema.Parent(holder)
	}
	return slices.Contains(c.open, holder)
}
