package lottery

import (
	"cmp"
	"reflect"
	"slices"

	"go.yaml.in/yaml/v3"
)

// ParseDefinition reads and validates the JSON definition of the campaign id.
// The error is [Malformed], [TooLarge], or [Invalid] with every field at fault.
func ParseDefinition(id string, text []byte) (Definition, error) {
	if len(text) > MaxDefinitionBytes {
		return Definition{}, Errorf(TooLarge, "the definition is over %d MiB; make it smaller", MaxDefinitionBytes>>20)
	}
	node, err := ParseJSON(text)
	if err != nil {
		return Definition{}, err
	}
	definition, faults := decodeDefinition(node, id)
	if len(faults) > 0 {
		return Definition{}, Faulty(Invalid, faults...)
	}
	return definition, nil
}

// DecodeDefinition reads and validates a definition written in YAML.
func DecodeDefinition(node *yaml.Node) (Definition, []Fault) {
	var definition Definition
	faults := Decode(node, &definition)
	return definition, faults
}

// decodeDefinition is the one path from text to a valid definition.
// The id is the one in the request's path, if there is one.
func decodeDefinition(node *yaml.Node, id string) (Definition, Faults) {
	var definition Definition
	var d treeDecoder
	// Times are read in the zone, wherever in the text it comes.
	for _, entry := range entriesOf("", node, new(Faults)) {
		if entry.key.Value == "time_zone" && !isNullNode(entry.value) && entry.value.Value != "" {
			d.zone = Definition{TimeZone: entry.value.Value}.Location()
		}
	}
	d.object("", node, reflect.ValueOf(&definition).Elem())

	if id != "" && definition.ID != "" && definition.ID != id {
		d.faults.Addf("id", "%.70q differs from %.70q in the path; leave it out, or make them the same", definition.ID, id)
	}
	definition.ID = cmp.Or(id, definition.ID)
	definition.Pacing, definition.Page = nilIfEmpty(definition.Pacing), nilIfEmpty(definition.Page)
	invalid := definition.faults()
	for i, prize := range definition.Prizes {
		definition.Prizes[i].Name = cmp.Or(prize.Name, prize.ID)
	}

	// An unreadable duration is not also a missing end.
	if slices.ContainsFunc(d.faults, func(f Fault) bool { return f.Field == "duration" }) {
		invalid = slices.DeleteFunc(invalid, func(f Fault) bool { return f.Field == "ends_at" })
	}
	d.faults.Extend(invalid)
	return definition, d.faults
}

func nilIfEmpty[T any](value *T) *T {
	if value == nil || reflect.ValueOf(*value).IsZero() {
		return nil
	}
	return value
}
